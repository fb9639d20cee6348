package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/**
 * GridSample with coordinates in pixels. Normalising them and back would move a point off its
 * pixel's centre, to either side of the kink that the gradient has there.
 */
@Component(service = OpDefinition.class)
public final class PixelSample extends GridSampling {
  static final OpId ID = OpId.benday("PixelSample");

  public PixelSample() {
    super(/* inPixels= */ true);
  }

  @Override
  public OpId id() {
    return ID;
  }
}
