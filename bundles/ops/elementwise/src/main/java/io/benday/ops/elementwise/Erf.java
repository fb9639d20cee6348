package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The error function. */
@Component(service = OpDefinition.class)
public final class Erf extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Erf").since(9);
  }

  /** Before opset 13 it takes integers too, and truncates its result. */
  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.opset() < 13 ? operands.numeric(0) : operands.floating(0));
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return SpecialFunctions::erf;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value x = pass.input(0);
    Value bell = pass.apply("Exp", pass.apply("Neg", pass.mul(x, x)));
    return pass.mul(dy, pass.scale(bell, 2 / SpecialFunctions.ROOT_PI));
  }
}
