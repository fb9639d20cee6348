package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The exponential e^x. */
@Component(service = OpDefinition.class)
public final class Exp extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Exp").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return StrictMath::exp;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.mul(dy, pass.output(0));
  }
}
