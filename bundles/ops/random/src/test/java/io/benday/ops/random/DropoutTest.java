package io.benday.ops.random;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.UnsupportedModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class DropoutTest {
  private static final OpCheck DROPOUT = OpCheck.of("Dropout");
  private static final Tensor X = Tensor.of(new float[] {1, -2});
  private static final Tensor TRAINING = Tensor.scalar(DataType.BOOL, 1);

  @Test
  void keepsEverythingForInference() {
    DROPOUT
        .on(X, Tensor.scalar(DataType.FLOAT32, 0.5))
        .gives(X, Tensor.of(new boolean[] {true, true}))
        .hasCorrectGradient();
    DROPOUT.opset(6).with("is_test", true).on(X).gives(X);
  }

  @Test
  void theMaskHasTheInputsTypeBeforeOpset10() {
    DROPOUT.opset(7).on(X).gives(X, Tensor.of(new float[] {1, 1}));
  }

  @Test
  void trainingWithRatioZeroDropsNothing() {
    DROPOUT.on(X, Tensor.scalar(DataType.FLOAT32, 0), TRAINING).gives(X);
  }

  @Test
  void cannotDropWithoutAKey() {
    assertThatThrownBy(DROPOUT.on(X, null, TRAINING)::results)
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("RandomKeys");
  }

  @Test
  void refusesARatioThatIsNoProbability() {
    DROPOUT.on(X, Tensor.scalar(DataType.FLOAT32, 1.5), TRAINING).isRejected("from 0 to 1");
  }
}
