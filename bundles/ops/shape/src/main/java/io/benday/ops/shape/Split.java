package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Cuts the data along an axis, into parts of the given sizes or into equal ones. From opset 18 on
 * the last of the equal parts may be smaller.
 */
@Component(service = OpDefinition.class)
public final class Split implements OpDefinition, View, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("Split").since(2);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType input = operands.tensor(0);
    if (!input.shape().isRanked()) {
      return Collections.nCopies(operands.outputCount(), input);
    }
    int axis = Arguments.axis(operands, input.shape());
    return Arrays.stream(sizes(operands, axis))
        .<ValueType>mapToObj(size -> input.withShape(input.shape().withDim(axis, size)))
        .toList();
  }

  @Override
  public ElementMap elementMap(Operands operands, int output) {
    int axis = Arguments.axis(operands, operands.shape(0));
    long[] sizes = sizes(operands, axis);
    long start = Arrays.stream(sizes, 0, output).sum();
    return ElementMap.dense(operands.shape(0)).slice(axis, start, sizes[output], 1);
  }

  @Override
  public void differentiate(Backward pass) {
    List<Value> parts =
        IntStream.range(0, pass.outputCount()).mapToObj(pass::outputGradient).toList();
    pass.contribute(
        0,
        pass.op(OpId.onnx("Concat"), parts)
            .with("axis", pass.attributes().getInt("axis", 0))
            .output());
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }

  private static long[] sizes(Operands operands, int axis) {
    int count = operands.outputCount();
    long dim = operands.shape(0).dimOrUnknown(axis);
    if (Arguments.isPending(operands, 1)) {
      return Shape.ofRank(count).dimsOrUnknown();
    }
    Optional<long[]> given =
        Arguments.findList(operands, "split", 1, 13).filter(list -> list.length > 0);
    if (given.isEmpty()) {
      return equalSizes(operands, dim);
    }
    long[] sizes = given.get();
    if (sizes.length != count
        || Arrays.stream(sizes).anyMatch(size -> size < 0)
        || !Shape.mayEqual(dim, Arrays.stream(sizes).sum())) {
      throw operands.invalid(
          "sizes %s do not split axis %d of shape %s into %d outputs"
              .formatted(Arrays.toString(sizes), axis, operands.shape(0), count));
    }
    return sizes;
  }

  private static long[] equalSizes(Operands operands, long dim) {
    int count = operands.outputCount();
    long stated = operands.attributes().getInt("num_outputs", count);
    if (stated != count) {
      throw operands.invalid(
          "num_outputs is " + stated + ", but the node has " + count + " outputs");
    }
    if (dim == Shape.UNKNOWN) {
      return Shape.ofRank(count).dimsOrUnknown();
    }
    long size = operands.opset() < 18 ? Dims.quotient(dim, count) : Math.ceilDiv(dim, count);
    return LongStream.range(0, count).map(part -> Math.clamp(dim - part * size, 0, size)).toArray();
  }
}
