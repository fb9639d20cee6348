package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The line alpha * x + beta, clipped to [0, 1]. */
@Component(service = OpDefinition.class)
public final class HardSigmoid extends UnaryOp implements Modifier {
  private static final float ALPHA = 0.2f;

  @Override
  public OpId id() {
    return OpId.onnx("HardSigmoid").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    double alpha = attributes.getFloat("alpha", ALPHA);
    double beta = attributes.getFloat("beta", 0.5f);
    return x -> Math.clamp(alpha * x + beta, 0, 1);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value sloped = pass.scale(dy, pass.attributes().getFloat("alpha", ALPHA));
    return Formulas.masked(pass, Formulas.isBetween(pass, pass.output(0), 0, 1), sloped);
  }
}
