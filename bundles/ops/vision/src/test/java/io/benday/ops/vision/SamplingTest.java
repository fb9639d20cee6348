package io.benday.ops.vision;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class SamplingTest {
  private static final OpCheck ALIGNED = OpCheck.of("GridSample").with("align_corners", true);
  private static final Tensor LINE = Tensor.of(new float[] {10, 20, 40}, 1, 1, 3);
  private static final Tensor SQUARE = Tensor.of(new float[] {1, 2, 3, 4}, 1, 1, 2, 2);

  private static Tensor points(float... coordinates) {
    return Tensor.of(coordinates, 1, coordinates.length, 1);
  }

  private static Tensor line(float... values) {
    return Tensor.of(values, 1, 1, values.length);
  }

  @Test
  void paddingDecidesWhatLiesOutside() {
    OpCheck sample = ALIGNED.on(LINE, points(-1.5f, 0.5f, 2, 5));
    sample.gives(line(5, 30, 0, 0));
    sample.with("padding_mode", "border").gives(line(10, 30, 40, 40));
    sample.with("padding_mode", "reflection").gives(line(15, 30, 20, 40));
    sample.with("padding_mode", "wrap").isRejected("'padding_mode' must be one of");
  }

  @Test
  void aPointFarAwayReadsPadding() {
    OpCheck sample = ALIGNED.on(LINE, points(Float.NEGATIVE_INFINITY, 1e30f));
    sample.gives(line(0, 0));
    sample.with("padding_mode", "border").with("mode", "cubic").gives(line(10, 40));
  }

  @Test
  void nearestRoundsHalvesToEvenAndTakesAnyType() {
    ALIGNED
        .with("mode", "nearest")
        .on(Tensor.of(new String[] {"a", "b", "c"}, 1, 1, 3), points(-0.5f, 0.5f, 3))
        .gives(Tensor.of(new String[] {"a", "c", ""}, 1, 1, 3));
  }

  @Test
  void aPointListsXBeforeY() {
    OpCheck sample = OpCheck.of("GridSample").opset(16).with("mode", "bilinear");
    sample
        .on(SQUARE, Tensor.of(new float[] {0.5f, -0.5f, 0, 0}, 1, 1, 2, 2))
        .gives(Tensor.of(new float[] {2, 2.5f}, 1, 1, 1, 2));
    sample.on(SQUARE, points(0)).isRejected("the grid must have shape [1,?,?,2]");
  }

  @Test
  void affineGridMovesEachPixelsCentre() {
    OpCheck grid =
        OpCheck.of("AffineGrid")
            .on(
                Tensor.of(new float[] {2, 0, 0, 0, 1, 3}, 1, 2, 3),
                Tensor.of(new long[] {1, 5, 1, 2}));
    grid.gives(Tensor.of(new float[] {-1, 3, 1, 3}, 1, 1, 2, 2));
    grid.with("align_corners", true).gives(Tensor.of(new float[] {-2, 3, 2, 3}, 1, 1, 2, 2));
  }

  @Test
  void deformConvMovesAndMasksEachTap() {
    Tensor weights = Tensor.of(new float[] {1, 100}, 1, 1, 2);
    Tensor offsets = Tensor.of(new float[] {0.5f, 0, 0, 0.5f}, 1, 2, 2);
    Tensor mask = Tensor.of(new float[] {1, 2, 0, 1}, 1, 2, 2);
    OpCheck conv = OpCheck.of("DeformConv");
    conv.on(LINE, weights, offsets).gives(line(2015, 2020));
    conv.on(LINE, weights, offsets, null, mask).gives(line(15, 2040));
    conv.on(LINE, weights, LINE).isRejected("the offsets must have shape [1,2,2]");
  }

  @Test
  void col2ImSumsOverlapsAndDropsPadding() {
    Tensor columns = Tensor.of(new long[] {1, 2, 10, 20}, 1, 2, 2);
    Tensor two = Tensor.of(new long[] {2});
    OpCheck fold = OpCheck.of("Col2Im");
    fold.on(columns, Tensor.of(new long[] {3}), two)
        .gives(Tensor.of(new long[] {1, 12, 20}, 1, 1, 3));
    fold.with("pads", new long[] {1, 0})
        .on(columns, two, two)
        .gives(Tensor.of(new long[] {12, 20}, 1, 1, 2));
    fold.on(columns, two, two).isRejected("the columns must have shape [?,?,1]");
  }

  @Test
  void centerCropPadPutsTheOddElementAtTheEnd() {
    OpCheck fit = OpCheck.of("CenterCropPad").with("axes", new long[] {-1});
    fit.on(LINE, Tensor.of(new int[] {2})).gives(line(10, 20));
    fit.on(LINE, Tensor.of(new int[] {6})).gives(line(0, 10, 20, 40, 0, 0));
    fit.on(LINE, Tensor.of(new int[] {-1})).isRejected("must hold sizes from 0");
  }
}
