package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * MatMul times {@code alpha}. {@code transBatchA} moves A's first axis behind its other batch axes,
 * and {@code transA} then swaps its last two; and likewise for B.
 */
@Component(service = OpDefinition.class)
public final class FusedMatMul extends MicrosoftOp {
  public FusedMatMul() {
    super("FusedMatMul");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.floating(0).dataType();
    operands.typed(1, type);
    return List.of(TensorType.inferring(type, () -> resultShape(operands)));
  }

  private static Shape resultShape(Operands operands) {
    Shape a = factorShape(operands, 0);
    Shape b = factorShape(operands, 1);
    if (a.rank() == 0
        || b.rank() == 0
        || !Shape.mayEqual(a.dimOrUnknown(-1), b.dimOrUnknown(Math.max(b.rank() - 2, 0)))) {
      throw operands.invalid("cannot multiply shape %s by shape %s".formatted(a, b));
    }
    Shape rows = a.slice(batchRank(a), a.rank() - 1);
    Shape columns = b.slice(batchRank(b) + 1, b.rank());
    return a.slice(0, batchRank(a))
        .broadcast(b.slice(0, batchRank(b)))
        .concat(rows)
        .concat(columns);
  }

  private static int batchRank(Shape shape) {
    return Math.max(shape.rank() - 2, 0);
  }

  private static Shape factorShape(Operands operands, int input) {
    long[] dims = operands.shape(input).dimsOrUnknown();
    return Shape.of(Arrays.stream(order(operands, input)).map(axis -> dims[(int) axis]).toArray());
  }

  private static long[] order(Operands operands, int input) {
    String letter = input == 0 ? "A" : "B";
    int rank = operands.shape(input).rank();
    List<Long> axes =
        LongStream.range(0, rank).boxed().collect(Collectors.toCollection(ArrayList::new));
    if (rank > 2 && operands.attributes().getFlag("transBatch" + letter, false)) {
      Collections.rotate(axes.subList(0, rank - 1), -1);
    }
    if (rank > 1 && operands.attributes().getFlag("trans" + letter, false)) {
      Collections.swap(axes, rank - 2, rank - 1);
    }
    return axes.stream().mapToLong(Long::longValue).toArray();
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Value product = parts.apply("MatMul", factor(precision, 0), factor(precision, 1));
    float alpha = parts.attributes().getFloat("alpha", 1);
    return List.of(precision.leave(alpha == 1 ? product : parts.scale(product, alpha)));
  }

  private static Value factor(Precision precision, int input) {
    long[] order = order(precision.parts(), input);
    return Arrays.equals(order, LongStream.range(0, order.length).toArray())
        ? precision.input(input)
        : precision.parts().transpose(precision.input(input), order);
  }
}
