package io.benday.ops.signal;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** A window of three terms, with lower side lobes than Hann's. */
@Component(service = OpDefinition.class)
public final class BlackmanWindow extends CosineWindow {
  public BlackmanWindow() {
    super(0.42, 0.5, 0.08);
  }

  @Override
  public OpId id() {
    return OpId.onnx("BlackmanWindow").since(17);
  }
}
