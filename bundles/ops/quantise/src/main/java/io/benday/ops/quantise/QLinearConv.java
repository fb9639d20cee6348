package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Conv on quantised images and weights. */
@Component(service = OpDefinition.class)
public final class QLinearConv extends QuantisedConvolution {
  @Override
  public OpId id() {
    return OpId.onnx("QLinearConv").since(10);
  }
}
