package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The inverse of the tangent. */
@Component(service = OpDefinition.class)
public final class Atan extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Atan").since(7);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return StrictMath::atan;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.div(dy, Formulas.plus(pass, Formulas.square(pass, pass.input(0)), 1));
  }
}
