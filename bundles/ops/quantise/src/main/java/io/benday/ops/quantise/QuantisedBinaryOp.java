package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/** Dequantises two inputs, which broadcast, applies a float op, and quantises the result. */
abstract class QuantisedBinaryOp extends QuantisedOp implements Decomposable {
  private static final int B = 3;
  private static final int Y_SCALE = 6;

  private final String floatOp;

  QuantisedBinaryOp(String floatOp) {
    this.floatOp = floatOp;
  }

  @Override
  public final OpId id() {
    return microsoft("QLinear" + floatOp);
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    DataType type = Codes.byteType(operands, 0, 2);
    operands.typed(B, type);
    return List.of(
        TensorType.inferring(type, () -> operands.shape(0).broadcast(operands.shape(B))));
  }

  @Override
  public final List<Value> decompose(Expansion node) {
    Value real = node.apply(floatOp, Steps.dequantise(node, 0), Steps.dequantise(node, B));
    return List.of(Steps.quantise(node, real, Y_SCALE, node.dataType(0)));
  }
}
