package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.osgi.service.component.annotations.Component;

/** The remainder of a / b. It has the divisor's sign, or with {@code fmod} the dividend's. */
@Component(service = OpDefinition.class)
public final class Mod extends ArithmeticOp {
  @Override
  public OpId id() {
    return OpId.onnx("Mod").since(10);
  }

  @Override
  DataType resultType(Operands operands) {
    DataType type = super.resultType(operands);
    if (type.isFloating() && !truncates(operands)) {
      throw operands.invalid("inputs of type " + type + " need the attribute fmod=1");
    }
    return type;
  }

  @Override
  DoubleBinaryOperator onFloats() {
    return (a, b) -> a % b;
  }

  @Override
  LongBinaryOperator onIntegers(Operands operands) {
    if (operands.dataType(0).isUnsigned()) {
      return (a, b) -> Long.remainderUnsigned(a, Integers.divisor(b));
    }
    return truncates(operands)
        ? (a, b) -> a % Integers.divisor(b)
        : (a, b) -> Math.floorMod(a, Integers.divisor(b));
  }

  @Override
  Value leftGradient(Backward pass, Value dy, Value a, Value b) {
    return dy;
  }

  /** With y = a - n * b, the slope is -n. */
  @Override
  Value rightGradient(Backward pass, Value dy, Value a, Value b) {
    return pass.mul(dy, pass.div(pass.sub(pass.output(0), a), b));
  }

  private static boolean truncates(Operands operands) {
    return operands.attributes().getFlag("fmod", false);
  }
}
