package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The exponential linear unit: x where x > 0, and alpha * (e^x - 1) elsewhere. */
@Component(service = OpDefinition.class)
public final class Elu extends ExponentialUnit {
  @Override
  public OpId id() {
    return OpId.onnx("Elu").since(6);
  }

  @Override
  Curve curve(Attributes attributes) {
    return new Curve(1, attributes.getFloat("alpha", 1), 1);
  }
}
