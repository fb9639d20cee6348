package io.benday.ops.signal;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** A raised cosine on a pedestal. ONNX has the exact 25/46, which NumPy rounds to 0.54. */
@Component(service = OpDefinition.class)
public final class HammingWindow extends CosineWindow {
  public HammingWindow() {
    super(25.0 / 46, 21.0 / 46, 0);
  }

  @Override
  public OpId id() {
    return OpId.onnx("HammingWindow").since(17);
  }
}
