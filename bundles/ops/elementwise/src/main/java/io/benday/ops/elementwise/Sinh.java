package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The hyperbolic sine. */
@Component(service = OpDefinition.class)
public final class Sinh extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Sinh").since(9);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return StrictMath::sinh;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.mul(dy, pass.apply("Cosh", pass.input(0)));
  }
}
