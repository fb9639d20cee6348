package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The activation x * sigmoid(alpha * x), also called SiLU. */
@Component(service = OpDefinition.class)
public final class Swish extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Swish").since(24);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    double alpha = attributes.getFloat("alpha", 1);
    return x -> x * SpecialFunctions.sigmoid(alpha * x);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value scaled = pass.scale(pass.input(0), pass.attributes().getFloat("alpha", 1));
    Value gate = pass.apply("Sigmoid", scaled);
    Value factor = Formulas.plus(pass, pass.mul(scaled, Formulas.oneMinus(pass, gate)), 1);
    return pass.mul(dy, pass.mul(gate, factor));
  }
}
