package io.benday.ops.signal;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** One period of a raised cosine, which falls to 0. */
@Component(service = OpDefinition.class)
public final class HannWindow extends CosineWindow {
  public HannWindow() {
    super(0.5, 0.5, 0);
  }

  @Override
  public OpId id() {
    return OpId.onnx("HannWindow").since(17);
  }
}
