package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The hyperbolic tangent. */
@Component(service = OpDefinition.class)
public final class Tanh extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Tanh").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return StrictMath::tanh;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value y = pass.output(0);
    return pass.mul(dy, Formulas.oneMinus(pass, pass.mul(y, y)));
  }
}
