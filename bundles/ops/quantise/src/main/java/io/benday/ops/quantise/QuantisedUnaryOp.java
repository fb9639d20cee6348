package io.benday.ops.quantise;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/** Dequantises one input, applies a float op, and quantises the result to the input's type. */
abstract class QuantisedUnaryOp extends QuantisedOp implements Decomposable {
  private static final int Y_SCALE = 3;

  abstract Value apply(Expansion node, Value real);

  Shape shape(Operands operands) {
    return operands.shape(0);
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(Codes.byteType(operands, 0, 2), () -> shape(operands)));
  }

  @Override
  public final List<Value> decompose(Expansion node) {
    return List.of(
        Steps.quantise(node, apply(node, Steps.dequantise(node, 0)), Y_SCALE, node.dataType(0)));
  }
}
