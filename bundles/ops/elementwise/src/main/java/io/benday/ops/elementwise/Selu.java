package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The scaled exponential linear unit: gamma times {@link Elu}. */
@Component(service = OpDefinition.class)
public final class Selu extends ExponentialUnit {
  @Override
  public OpId id() {
    return OpId.onnx("Selu").since(6);
  }

  @Override
  Curve curve(Attributes attributes) {
    double gamma = attributes.getFloat("gamma", 1.050701f);
    return new Curve(gamma, gamma * attributes.getFloat("alpha", 1.6732632f), 1);
  }
}
