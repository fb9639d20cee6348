package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The logistic function, y = 1 / (1 + e^-x). */
@Component(service = OpDefinition.class)
public final class Sigmoid extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Sigmoid").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return SpecialFunctions::sigmoid;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value y = pass.output(0);
    return pass.mul(dy, pass.mul(y, Formulas.oneMinus(pass, y)));
  }
}
