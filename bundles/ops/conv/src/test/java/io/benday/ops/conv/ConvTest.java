package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class ConvTest {
  private static final OpCheck CONV = OpCheck.of("Conv");
  private static final Tensor ROW = Tensor.of(new float[] {1, 2, 3, 4}, 1, 1, 4);
  private static final Tensor DIGITS = Tensor.of(new float[] {10, 1}, 1, 1, 2);

  @Test
  void slidesOverTwoAxesAndAddsTheBias() {
    CONV.on(
            Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 1, 1, 2, 3),
            Tensor.of(new float[] {1000, 100, 10, 1, 1, 1, 1, 1}, 2, 1, 2, 2),
            Tensor.of(new float[] {0, 0.5f}))
        .gives(Tensor.of(new float[] {1245, 2356, 12.5f, 16.5f}, 1, 2, 1, 2));
  }

  @Test
  void stridesDilatesAndPads() {
    CONV.with("strides", new long[] {2})
        .on(ROW, DIGITS)
        .gives(Tensor.of(new float[] {12, 34}, 1, 1, 2));
    CONV.with("dilations", new long[] {2})
        .on(ROW, DIGITS)
        .gives(Tensor.of(new float[] {13, 24}, 1, 1, 2));
    CONV.with("auto_pad", "SAME_UPPER")
        .on(ROW, DIGITS)
        .gives(Tensor.of(new float[] {12, 23, 34, 40}, 1, 1, 4));
    CONV.with("auto_pad", "SAME_LOWER")
        .on(ROW, DIGITS)
        .gives(Tensor.of(new float[] {1, 12, 23, 34}, 1, 1, 4));
  }

  @Test
  void eachGroupSeesItsOwnChannels() {
    CONV.with("group", 2)
        .on(
            Tensor.of(new float[] {1, 2, 3, 4}, 1, 4, 1),
            Tensor.of(new float[] {10, 1, 100, 1}, 2, 2, 1))
        .gives(Tensor.of(new float[] {12, 304}, 1, 2, 1));
  }

  @Test
  void keepsWhatIsKnown() {
    CONV.onTypes("float32[?,3,?,8]", "float32[16,3,3,3]").infers("float32[?,16,?,6]");
    CONV.onTypes("float32[*]", "float32[16,3,3,3]").infers("float32[?,16,?,?]");
  }

  @Test
  void rejectsMisfits() {
    CONV.onTypes("float32[1,4,8]", "float32[2,3,3]")
        .isRejected("[2,3,3] do not fit an input of shape [1,4,8]");
    CONV.onTypes("float32[1,3,8,8]", "float32[2,3,3]").isRejected("do not fit");
    CONV.onTypes("float32[1,3]", "float32[2,3]").isRejected("spatial axis");
    CONV.on(ROW, DIGITS, Tensor.of(new float[] {1, 2})).isRejected("bias must have shape [1]");
    CONV.with("kernel_shape", new long[] {3}).on(ROW, DIGITS).isRejected("kernel_shape [3]");
    CONV.with("group", 0).on(ROW, DIGITS).isRejected("'group'");
  }

  @Test
  void theInputGradientIsZeroWhereNoWindowReached() {
    OpCheck gradient = OpCheck.of(OpId.benday("ConvInputGrad")).with("strides", new long[] {2});
    gradient
        .on(Tensor.of(new float[] {1, 2}, 1, 1, 2), DIGITS, Tensor.of(new long[] {1, 1, 5}))
        .gives(Tensor.of(new float[] {10, 1, 20, 2, 0}, 1, 1, 5));
    gradient
        .on(Tensor.of(new float[] {1, 2}, 1, 1, 2), DIGITS, Tensor.of(new long[] {1, 1, 6}))
        .isRejected("must have shape [1,1,3]");
  }

  @Test
  void theWeightGradientSumsOverWindows() {
    OpCheck.of(OpId.benday("ConvWeightGrad"))
        .on(Tensor.of(new float[] {100, 10, 1}, 1, 1, 3), ROW, Tensor.of(new long[] {1, 1, 2}))
        .gives(Tensor.of(new float[] {123, 234}, 1, 1, 2));
  }
}
