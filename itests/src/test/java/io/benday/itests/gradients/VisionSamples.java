package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class VisionSamples extends Samples {
  VisionSamples() {
    noGradient(NO_FLOAT_RESULT, "NonMaxSuppression", "ImageDecoder");
    List.of("nearest", "linear", "cubic").forEach(this::gridSample);
    add(OpCheck.of("GridSample").on(spread(1, 1, 2, 3, 2), grid(1, 2, 1, 2, 3)));
    add(OpCheck.of(OpId.benday("PixelSample")).on(spread(1, 2, 3), positive(1, 4, 1)));
    add(OpCheck.of("AffineGrid").on(spread(2, 2, 3), longs(2, 1, 2, 3)));
    add(OpCheck.of("CenterCropPad").on(spread(5, 2), longs(2, 5)));
    add(
        OpCheck.of("Col2Im")
            .with("pads", new long[] {1, 0, 0, 0})
            .on(spread(2, 8, 4), longs(2, 3), longs(2, 2)));
    add(
        OpCheck.of("DeformConv")
            .with("group", 2)
            .with("offset_group", 2)
            .on(
                spread(1, 2, 3, 2),
                spread(4, 1, 2, 1),
                grid(1, 8, 2, 2),
                spread(4),
                positive(1, 4, 2, 2)));
    regions();
  }

  /** Some of its points lie outside the image. */
  private static Tensor grid(long... dims) {
    Tensor grid = spread(dims);
    grid.mapFrom(grid, x -> x / 3);
    return grid;
  }

  private void gridSample(String mode) {
    for (String padding : List.of("zeros", "border", "reflection")) {
      add(
          OpCheck.of("GridSample")
              .with("mode", mode)
              .with("padding_mode", padding)
              .with("align_corners", padding.equals("border"))
              .on(spread(2, 2, 3, 4), grid(2, 2, 2, 2)));
    }
  }

  private void regions() {
    Tensor rois = Tensor.of(new double[] {0.3, 0.6, 3.2, 2.9, -2.1, 1.2, 1.7, 6.3}, 2, 4);
    OpCheck align =
        OpCheck.of("RoiAlign").with("output_height", 2).on(spread(2, 2, 4, 4), rois, longs(1, 0));
    add(align);
    add(align.opset(10));
    add(align.with("mode", "max"));
    add(
        OpCheck.of("MaxRoiPool")
            .with("pooled_shape", new long[] {2, 2})
            .on(spread(2, 2, 4, 4), Tensor.of(new double[] {1, 0, 1, 2, 3}, 1, 5)));
  }
}
