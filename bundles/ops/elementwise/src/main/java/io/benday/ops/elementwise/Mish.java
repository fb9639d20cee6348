package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The activation x * tanh(softplus(x)). */
@Component(service = OpDefinition.class)
public final class Mish extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Mish").since(18);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return x -> x * StrictMath.tanh(SpecialFunctions.softplus(x));
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value x = pass.input(0);
    Value gate = pass.apply("Tanh", pass.apply("Softplus", x));
    Value gateSlope =
        pass.mul(Formulas.oneMinus(pass, pass.mul(gate, gate)), pass.apply("Sigmoid", x));
    return pass.mul(dy, pass.add(gate, pass.mul(x, gateSlope)));
  }
}
