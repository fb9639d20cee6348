package io.benday.ops.vision;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DetectionTest {
  /** Each pixel is x + 10 y, which bilinear samples reproduce. */
  private static final Tensor SLOPE =
      Tensor.of(new float[] {0, 1, 2, 10, 11, 12, 20, 21, 22}, 1, 1, 3, 3);

  private static final Tensor FIRST_IMAGE = Tensor.of(new long[] {0});
  private static final OpCheck ALIGN = OpCheck.of("RoiAlign");
  private static final OpCheck SUPPRESS = OpCheck.of("NonMaxSuppression");

  /** The first two overlap by a half, and the third has its corners the other way round. */
  private static final Tensor BOXES =
      Tensor.of(new float[] {0, 0, 1, 2, 0, 0, 1, 1, 6, 6, 5, 5}, 1, 3, 4);

  private static final Tensor SCORES = Tensor.of(new float[] {0.5f, 0.5f, 0.75f}, 1, 1, 3);
  private static final Tensor ALL = Tensor.of(new long[] {Long.MAX_VALUE});

  private static Tensor roi(float... values) {
    return Tensor.of(values, 1, values.length);
  }

  private static Tensor bins(float... values) {
    return Tensor.of(values, 1, 1, 1, values.length);
  }

  private static Tensor threshold(float value) {
    return Tensor.of(new float[] {value});
  }

  private static Tensor selected(long... boxes) {
    long[] rows = Arrays.stream(boxes).flatMap(box -> LongStream.of(0, 0, box)).toArray();
    return Tensor.of(rows, boxes.length, 3);
  }

  @Test
  void roiAlignShiftsByHalfAPixelSinceOpset16() {
    OpCheck align = ALIGN.with("output_width", 2).on(SLOPE, roi(0, 1, 2, 2), FIRST_IMAGE);
    align.opset(10).gives(bins(15.5f, 16.5f));
    align.opset(16).gives(bins(10, 11));
  }

  @Test
  void roiAlignsMaximumIsOfWeightedPixels() {
    ALIGN
        .opset(10)
        .with("mode", "max")
        .on(SLOPE, roi(1, 1, 2, 2), FIRST_IMAGE)
        .gives(bins(22f / 4));
  }

  @Test
  void aHugeRegionIsAlmostAllPadding() {
    ALIGN.on(SLOPE, roi(0, 0, 1e9f, 1e30f), FIRST_IMAGE).gives(bins(0));
  }

  @Test
  void regionsMustBeFiniteAndNameAnImage() {
    ALIGN.on(SLOPE, roi(0, 0, 1, 1), Tensor.of(new long[] {1})).isRejected("batch index 1");
    ALIGN.on(SLOPE, roi(0, 0, Float.NaN, 1), FIRST_IMAGE).isRejected("coordinate NaN");
  }

  @Test
  void maxRoiPoolGivesZeroForABinOutsideTheImage() {
    OpCheck.of("MaxRoiPool")
        .with("pooled_shape", new long[] {1, 3})
        .on(SLOPE, roi(0, 0, 0, 5, 0.5f))
        .gives(bins(11, 12, 0));
  }

  @Test
  void onlyAnOverlapAboveTheThresholdSuppresses() {
    SUPPRESS.on(BOXES, SCORES, ALL, threshold(0.5f)).gives(selected(2, 0, 1));
    SUPPRESS.on(BOXES, SCORES, ALL, threshold(0.4f)).gives(selected(2, 0));
    SUPPRESS.on(BOXES, SCORES, ALL, threshold(2)).isRejected("iou_threshold must be from 0 to 1");
  }

  @Test
  void theLimitAndTheScoreThresholdAreOptional() {
    SUPPRESS.on(BOXES, SCORES).gives(selected());
    SUPPRESS.on(BOXES, SCORES, Tensor.of(new long[] {1})).gives(selected(2));
    SUPPRESS.on(BOXES, SCORES, ALL, null, threshold(0.5f)).gives(selected(2));
  }
}
