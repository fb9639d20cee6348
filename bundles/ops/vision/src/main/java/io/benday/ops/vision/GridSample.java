package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Samples images at coordinates that run from -1 to 1 across each axis. */
@Component(service = OpDefinition.class)
public final class GridSample extends GridSampling {
  public GridSample() {
    super(/* inPixels= */ false);
  }

  @Override
  public OpId id() {
    return OpId.onnx("GridSample").since(16);
  }
}
