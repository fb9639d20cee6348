package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import java.util.function.LongBinaryOperator;
import org.osgi.service.component.annotations.Component;

/** Shifts unsigned integers in a {@code direction}. A shift by their width or more leaves 0. */
@Component(service = OpDefinition.class)
public final class BitShift extends BitwiseOp {
  @Override
  public OpId id() {
    return OpId.onnx("BitShift").since(11);
  }

  @Override
  DataType resultType(Operands operands) {
    String direction = operands.attributes().getString("direction");
    if (!direction.equals("LEFT") && !direction.equals("RIGHT")) {
      throw operands.invalid("direction must be LEFT or RIGHT, but is '" + direction + "'");
    }
    DataType type = super.resultType(operands);
    if (!type.isUnsigned()) {
      throw operands.invalid("only unsigned integers can be shifted, but the inputs are " + type);
    }
    return type;
  }

  /** Java would take the distance modulo 64. */
  @Override
  LongBinaryOperator onBits(Operands operands) {
    boolean left = operands.attributes().getString("direction").equals("LEFT");
    return (bits, distance) -> {
      if (Long.compareUnsigned(distance, Long.SIZE) >= 0) {
        return 0;
      }
      return left ? bits << distance : bits >>> distance;
    };
  }
}
