package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.osgi.service.component.annotations.Component;

/** The quotient a / b. Integer division truncates towards zero. */
@Component(service = OpDefinition.class)
public final class Div extends ArithmeticOp {
  @Override
  public OpId id() {
    return OpId.onnx("Div").since(6);
  }

  @Override
  DoubleBinaryOperator onFloats() {
    return (a, b) -> a / b;
  }

  @Override
  LongBinaryOperator onIntegers(Operands operands) {
    return operands.dataType(0).isUnsigned()
        ? (a, b) -> Long.divideUnsigned(a, Integers.divisor(b))
        : (a, b) -> a / Integers.divisor(b);
  }

  @Override
  Value leftGradient(Backward pass, Value dy, Value a, Value b) {
    return pass.div(dy, b);
  }

  @Override
  Value rightGradient(Backward pass, Value dy, Value a, Value b) {
    return pass.div(pass.mul(dy, pass.output(0)), pass.apply("Neg", b));
  }
}
