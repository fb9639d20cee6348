package io.benday.ops.conv;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class ConvTransposeTest {
  private static final Tensor X = Tensor.of(new float[] {1, 10}, 1, 1, 2);
  private static final Tensor W = Tensor.of(new float[] {1, 2, 3}, 1, 1, 3);
  private static final OpCheck STRIDED =
      OpCheck.of("ConvTranspose").with("strides", new long[] {2}).on(X, W);

  @Test
  void addsOverlappingCopiesOfTheKernel() {
    STRIDED.gives(Tensor.of(new float[] {1, 2, 13, 20, 30}, 1, 1, 5));
  }

  @Test
  void padsCropAndOutputPaddingExtends() {
    STRIDED
        .with("pads", new long[] {1, 0})
        .with("output_padding", new long[] {1})
        .on(X, W, Tensor.of(new float[] {0.5f}))
        .gives(Tensor.of(new float[] {2.5f, 13.5f, 20.5f, 30.5f, 0.5f}, 1, 1, 5));
  }

  @Test
  void autoPadChoosesTheSideToCrop() {
    STRIDED.with("auto_pad", "SAME_UPPER").gives(Tensor.of(new float[] {1, 2, 13, 20}, 1, 1, 4));
    STRIDED.with("auto_pad", "SAME_LOWER").gives(Tensor.of(new float[] {2, 13, 20, 30}, 1, 1, 4));
  }

  @Test
  void aStatedOutputShapeSetsThePads() {
    STRIDED.with("output_shape", new long[] {3}).gives(Tensor.of(new float[] {2, 13, 20}, 1, 1, 3));
    STRIDED
        .with("output_shape", new long[] {6})
        .gives(Tensor.of(new float[] {1, 2, 13, 20, 30, 0}, 1, 1, 6));
  }

  @Test
  void keepsAnUnknownBatch() {
    STRIDED.with("group", 2).onTypes("float32[?,4,2]", "float32[4,3,3]").infers("float32[?,6,5]");
  }

  @Test
  void rejectsMisfits() {
    STRIDED.onTypes("float32[1,4,2]", "float32[3,4,3]").isRejected("[3,4,3] do not fit");
    STRIDED.with("pads", new long[] {3, 3}).isRejected("no output");
  }
}
