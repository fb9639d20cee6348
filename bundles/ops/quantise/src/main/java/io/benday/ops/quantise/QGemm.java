package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gemm on quantised matrices, with an int32 bias. Without a scale, the result is float32. */
@Component(service = OpDefinition.class)
public final class QGemm extends QuantisedOp implements Decomposable, Foldable {
  private static final int A = 0;
  private static final int B = 3;
  private static final int BIAS = 6;
  private static final int Y_SCALE = 7;

  @Override
  public OpId id() {
    return microsoft("QGemm");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Codes.byteType(operands, A, A + 2);
    Codes.byteType(operands, B, B + 2);
    if (operands.has(BIAS)) {
      operands.typed(BIAS, DataType.INT32);
    }
    DataType result =
        operands.has(Y_SCALE) ? Codes.byteType(operands, Y_SCALE + 1) : DataType.FLOAT32;
    return List.of(
        TensorType.inferring(
            result, () -> Products.shape(matrix(operands, A), matrix(operands, B))));
  }

  private static boolean isTransposed(Operands operands, int side) {
    return operands.attributes().getFlag(side == A ? "transA" : "transB", false);
  }

  private static Shape matrix(Operands operands, int side) {
    Shape shape = operands.shape(side);
    if (shape.rank() != 2) {
      throw operands.invalid("input %d must be a matrix, but has shape %s".formatted(side, shape));
    }
    return isTransposed(operands, side)
        ? Shape.of(shape.dimOrUnknown(1), shape.dimOrUnknown(0))
        : shape;
  }

  /** Spelled out early, the weights are transposed once and not for each plan. */
  @Override
  public List<Value> fold(Expansion node) {
    return decompose(node);
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value product =
        node.apply(
            "MatMulInteger",
            oriented(node, A),
            oriented(node, B),
            node.input(A + 2),
            node.input(B + 2));
    Value sums = Steps.plus(node, product, BIAS);
    Value leftScale = node.scale(node.input(A + 1), node.attributes().getFloat("alpha", 1));
    Value factor = Products.scale(node, leftScale, node.input(B + 1));
    return List.of(
        node.has(Y_SCALE)
            ? Steps.requantise(node, sums, factor, Y_SCALE)
            : node.mul(Steps.toFloat(node, sums), factor));
  }

  private static Value oriented(Expansion node, int side) {
    return isTransposed(node, side) ? node.transpose(node.input(side), 1, 0) : node.input(side);
  }
}
