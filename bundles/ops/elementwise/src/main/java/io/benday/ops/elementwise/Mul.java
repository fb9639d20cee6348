package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.osgi.service.component.annotations.Component;

/** The product a * b. */
@Component(service = OpDefinition.class)
public final class Mul extends ArithmeticOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Mul").since(6);
  }

  @Override
  public List<Offer> inPlaceForms(Operands operands) {
    return overEitherSide(operands);
  }

  @Override
  DoubleBinaryOperator onFloats() {
    return (a, b) -> a * b;
  }

  @Override
  LongBinaryOperator onIntegers(Operands operands) {
    return (a, b) -> a * b;
  }

  @Override
  Value leftGradient(Backward pass, Value dy, Value a, Value b) {
    return pass.mul(dy, b);
  }

  @Override
  Value rightGradient(Backward pass, Value dy, Value a, Value b) {
    return pass.mul(dy, a);
  }
}
