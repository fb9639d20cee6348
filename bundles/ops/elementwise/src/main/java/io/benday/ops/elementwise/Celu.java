package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The smooth exponential linear unit: x where x > 0, and alpha * (e^(x / alpha) - 1) elsewhere. */
@Component(service = OpDefinition.class)
public final class Celu extends ExponentialUnit {
  @Override
  public OpId id() {
    return OpId.onnx("Celu").since(12);
  }

  @Override
  Curve curve(Attributes attributes) {
    double alpha = attributes.getFloat("alpha", 1);
    return new Curve(1, alpha, 1 / alpha);
  }
}
