package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** {@link DequantizeLinear}, as models older than opset 21 spell it for 4 and 16 bits. */
@Component(service = OpDefinition.class)
public final class MicrosoftDequantizeLinear extends Dequantiser {
  @Override
  public OpId id() {
    return microsoft("DequantizeLinear");
  }
}
