package io.benday.ops.conv;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class ResizeTest {
  private static final String COORDINATES = "coordinate_transformation_mode";
  private static final OpCheck NEAREST = OpCheck.of("Resize");
  private static final OpCheck LINEAR = NEAREST.with("mode", "linear");
  private static final Tensor PAIR = Tensor.of(new float[] {0, 12});

  @Test
  void anInexactScaleKeepsItsTies() { // position 6 lies at 6.5 / 1.3 - 0.5 = 4.5
    NEAREST
        .on(Tensor.of(new float[] {0, 1, 2, 3, 4, 5}), null, Tensor.of(new float[] {1.3f}))
        .gives(Tensor.of(new float[] {0, 1, 1, 2, 3, 4, 4}));
  }

  @Test
  void aScaledCropEndsOnTheRegionsEnd() {
    LINEAR
        .with(COORDINATES, "tf_crop_and_resize")
        .on(PAIR, Tensor.of(new float[] {0.25f, 0.75f}), Tensor.of(new float[] {1.75f}))
        .gives(Tensor.of(new float[] {3, 6, 9}));
  }

  @Test
  void nearestRepeatsElementsOfAnyType() {
    NEAREST
        .on(
            Tensor.of(new long[] {Long.MAX_VALUE - 1, 2}, 2, 1),
            null,
            Tensor.of(new float[] {1, 2}))
        .gives(Tensor.of(new long[] {Long.MAX_VALUE - 1, Long.MAX_VALUE - 1, 2, 2}, 2, 2));
    NEAREST
        .on(Tensor.of(new String[] {"a"}), null, Tensor.of(new float[] {2}))
        .gives(Tensor.of(new String[] {"a", "a"}));
  }

  @Test
  void nearestRoundsHalvesAsAsked() {
    OpCheck halve =
        NEAREST.on(Tensor.of(new float[] {1, 2, 3, 4}), null, null, Tensor.of(new long[] {2}));
    halve.gives(Tensor.of(new float[] {1, 3}));
    halve.with("nearest_mode", "round_prefer_ceil").gives(Tensor.of(new float[] {2, 4}));
  }

  @Test
  void linearFollowsTheCoordinateMode() {
    OpCheck twice = LINEAR.on(PAIR, null, Tensor.of(new float[] {2}));
    twice.gives(Tensor.of(new float[] {0, 3, 9, 12}));
    twice.with(COORDINATES, "align_corners").gives(Tensor.of(new float[] {0, 4, 8, 12}));
    twice.with(COORDINATES, "asymmetric").gives(Tensor.of(new float[] {0, 6, 12, 12}));
    LINEAR
        .opset(10)
        .on(PAIR, Tensor.of(new float[] {2}))
        .gives(Tensor.of(new float[] {0, 6, 12, 12}));
  }

  @Test
  void aCropExtrapolatesOutsideTheInput() {
    LINEAR
        .with(COORDINATES, "tf_crop_and_resize")
        .with("extrapolation_value", -1f)
        .on(PAIR, Tensor.of(new float[] {0.5f, 1.5f}), null, Tensor.of(new long[] {3}))
        .gives(Tensor.of(new float[] {6, 12, -1}));
  }

  @Test
  void antialiasingWidensTheFilter() {
    LINEAR
        .with("antialias", true)
        .on(Tensor.of(new float[] {0, 8, 16, 24}), null, Tensor.of(new float[] {0.5f}))
        .gives(Tensor.of(new float[] {5, 19}));
  }

  @Test
  void cubicOvershootsAndIntegersSaturate() {
    OpCheck cubic = NEAREST.with("mode", "cubic").with(COORDINATES, "asymmetric");
    cubic
        .on(Tensor.of(new float[] {0, 32}), null, Tensor.of(new float[] {2}))
        .gives(Tensor.of(new float[] {0, 16, 32, 35}));
    cubic
        .on(Tensor.of(new float[] {1, 255}).cast(DataType.UINT8), null, Tensor.of(new float[] {2}))
        .gives(Tensor.of(new float[] {1, 128, 255, 255}).cast(DataType.UINT8));
  }

  @Test
  void infersSizes() {
    NEAREST.onTypes("float32[?,10]", "_", "float32[2] = [1, 0.7]").infers("float32[?,7]");
    OpCheck listed = NEAREST.with("axes", new long[] {-1, 1});
    listed.onTypes("float32[3,4,8]", "_", "_", "int64[2]").infers("float32[3,?,?]");
    listed
        .with("keep_aspect_ratio_policy", "not_larger")
        .onTypes("float32[3,4,8]", "_", "_", "int64[2] = [4, 4]")
        .infers("float32[3,2,4]");
  }

  @Test
  void rejectsMisfits() {
    NEAREST
        .on(PAIR, null, Tensor.of(new float[] {2}), Tensor.of(new long[] {4}))
        .isRejected("exactly one");
    NEAREST.on(PAIR, null, Tensor.of(new float[] {2, 2})).isRejected("1 positive values");
    NEAREST
        .with("mode", "area")
        .on(PAIR, null, Tensor.of(new float[] {2}))
        .isRejected("[nearest, linear, cubic]");
  }
}
