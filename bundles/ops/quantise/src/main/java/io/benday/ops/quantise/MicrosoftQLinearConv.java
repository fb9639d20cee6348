package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** {@link QLinearConv}, for images that may have their channels last. */
@Component(service = OpDefinition.class)
public final class MicrosoftQLinearConv extends QuantisedConvolution {
  @Override
  public OpId id() {
    return microsoft("QLinearConv");
  }
}
