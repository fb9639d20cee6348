package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** {@link QuantizeLinear}, as models older than opset 21 spell it for 4 and 16 bits. */
@Component(service = OpDefinition.class)
public final class MicrosoftQuantizeLinear extends Quantiser {
  @Override
  public OpId id() {
    return microsoft("QuantizeLinear");
  }
}
