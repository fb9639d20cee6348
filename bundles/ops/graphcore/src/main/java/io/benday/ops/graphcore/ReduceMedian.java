package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Gives the median over {@code axes}, or over all: of two middle elements, the lesser. The second
 * output is its index among the elements that were reduced.
 */
@Component(service = OpDefinition.class)
public final class ReduceMedian extends GraphcoreOp implements Decomposable {
  public ReduceMedian() {
    super("ReduceMedian");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType median =
        TensorType.inferring(operands.numeric(0).dataType(), () -> resultShape(operands));
    return List.of(median, median.withDataType(DataType.INT32));
  }

  private static List<Long> reduced(Operands operands) {
    long[] stated = operands.attributes().findInts("axes").orElseGet(() -> new long[0]);
    long[] axes =
        stated.length > 0 ? Axes.distinct(operands, stated) : Axes.first(operands.shape(0).rank());
    return Arrays.stream(axes).sorted().boxed().toList();
  }

  private static Shape resultShape(Operands operands) {
    Shape x = operands.shape(0);
    List<Long> reduced = reduced(operands);
    boolean keepsDims = operands.attributes().getFlag("keepdims", true);
    return Shape.of(
        LongStream.range(0, x.rank())
            .filter(axis -> keepsDims || !reduced.contains(axis))
            .map(axis -> reduced.contains(axis) ? 1 : x.dimOrUnknown((int) axis))
            .toArray());
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Shape x = parts.shape(0);
    Shape result = resultShape(parts);
    List<Long> reduced = reduced(parts);
    long count =
        reduced.stream().mapToLong(axis -> x.dim(axis.intValue())).reduce(1, Math::multiplyExact);
    if (count == 0) {
      throw parts.invalid("there is no median of an empty axis, as shape %s has".formatted(x));
    }
    LongStream kept = LongStream.range(0, x.rank()).filter(axis -> !reduced.contains(axis));
    long[] order = LongStream.concat(kept, reduced.stream().mapToLong(Long::longValue)).toArray();
    Value rows = parts.reshape(parts.transpose(parts.input(0), order), result.size(), count);
    long half = Math.ceilDiv(count, 2);
    List<Value> least = parts.op("TopK", rows, parts.longs(half)).with("largest", false).outputs(2);
    return Stream.of(least.get(0), parts.cast(least.get(1), DataType.INT32))
        .map(sorted -> parts.op("Gather", sorted, parts.longs(half - 1)).with("axis", 1).output())
        .map(middle -> parts.reshape(middle, result.dims()))
        .toList();
  }
}
