package io.benday.ops.norm;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class SoftmaxTest {
  private static final OpCheck SOFTMAX = OpCheck.of("Softmax");
  private static final float LOG_3 = (float) Math.log(3);
  private static final Tensor SCORES = Tensor.of(new float[] {0, LOG_3, 0, LOG_3}, 1, 2, 2);

  @Test
  void normalisesOneAxis() {
    SOFTMAX.on(SCORES).gives(Tensor.of(new float[] {0.25f, 0.75f, 0.25f, 0.75f}, 1, 2, 2));
    SOFTMAX
        .with("axis", 1)
        .on(SCORES)
        .gives(Tensor.of(new float[] {0.5f, 0.5f, 0.5f, 0.5f}, 1, 2, 2));
  }

  @Test
  void spansAllLaterAxesBeforeOpset13() {
    SOFTMAX
        .opset(12)
        .on(SCORES)
        .gives(Tensor.of(new float[] {0.125f, 0.375f, 0.125f, 0.375f}, 1, 2, 2));
  }

  @Test
  void largeScoresDoNotOverflow() {
    Tensor scores = Tensor.of(new float[] {10000, 0, Float.NEGATIVE_INFINITY});
    SOFTMAX.on(scores).gives(Tensor.of(new float[] {1, 0, 0}));
    OpCheck.of("LogSoftmax")
        .on(scores)
        .gives(Tensor.of(new float[] {0, -10000, Float.NEGATIVE_INFINITY}));
  }

  @Test
  void logSoftmaxIsTheLogarithm() {
    OpCheck.of("LogSoftmax")
        .on(Tensor.of(new float[] {5, 5, 5}))
        .gives(Tensor.of(new float[] {-LOG_3, -LOG_3, -LOG_3}));
  }

  @Test
  void passesAnEmptyOrUnknownBatch() {
    SOFTMAX.on(Tensor.of(new float[] {}, 0, 3)).gives(Tensor.of(new float[] {}, 0, 3));
    SOFTMAX.onTypes("float16[?,3]").infers("float16[?,3]");
  }

  @Test
  void rejectsAnAxisOutOfRange() {
    SOFTMAX.with("axis", 3).on(SCORES).isRejected("axis 3 is out of range for shape [1,2,2]");
  }
}
