package io.benday.ops.norm;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class BatchNormalizationTest {
  private static final OpCheck NORM =
      OpCheck.of("BatchNormalization")
          .with("epsilon", 0f)
          .with("momentum", 0.75f)
          .on(
              Tensor.of(new float[] {1, 10, 3, 18}, 2, 2, 1),
              Tensor.of(new float[] {1, 2}),
              Tensor.of(new float[] {0, 10}),
              Tensor.of(new float[] {6, 2}),
              Tensor.of(new float[] {25, 4}));
  private static final Tensor BY_BATCH = Tensor.of(new float[] {-1, 8, 1, 12}, 2, 2, 1);
  private static final Tensor RUNNING_MEAN = Tensor.of(new float[] {5, 5});
  private static final Tensor RUNNING_VARIANCE = Tensor.of(new float[] {19, 7});

  @Test
  void inferenceUsesTheGivenStatistics() {
    Tensor y = Tensor.of(new float[] {-1, 18, -0.6f, 26}, 2, 2, 1);
    NORM.gives(y);
    NORM.opset(6).with("is_test", true).gives(y);
  }

  @Test
  void trainingUsesTheBatchAndMovesTheRunningStatistics() {
    NORM.with("training_mode", true).gives(BY_BATCH, RUNNING_MEAN, RUNNING_VARIANCE);
  }

  @Test
  void furtherOutputsMeanTrainingBeforeOpset14() {
    NORM.opset(9)
        .gives(
            BY_BATCH,
            RUNNING_MEAN,
            RUNNING_VARIANCE,
            Tensor.of(new float[] {2, 14}),
            Tensor.of(new float[] {1, 16}));
  }

  @Test
  void withoutSpatialEachElementHasItsOwnParameters() {
    NORM.opset(7)
        .with("spatial", false)
        .on(
            Tensor.of(new float[] {3, 3}, 1, 1, 2),
            Tensor.of(new float[] {1, 2}, 1, 2),
            Tensor.of(new float[] {0, 10}, 1, 2),
            Tensor.of(new float[] {1, 2}, 1, 2),
            Tensor.of(new float[] {4, 1}, 1, 2))
        .gives(Tensor.of(new float[] {1, 12}, 1, 1, 2));
  }

  @Test
  void aVectorIsOneChannel() {
    NORM.on(
            Tensor.of(new float[] {1, 5}),
            Tensor.of(new float[] {1}),
            Tensor.of(new float[] {0}),
            Tensor.of(new float[] {1}),
            Tensor.of(new float[] {4}))
        .gives(Tensor.of(new float[] {0, 2}));
  }

  @Test
  void parametersMayBeWiderThanTheInput() {
    NORM.on(
            Tensor.of(new float[] {1000}, 1, 1).cast(DataType.FLOAT16),
            Tensor.of(new float[] {1}),
            Tensor.of(new float[] {0}),
            Tensor.of(new float[] {0}),
            Tensor.of(new float[] {250000}))
        .gives(Tensor.of(new float[] {2}, 1, 1).cast(DataType.FLOAT16));
  }

  @Test
  void rejectsMisfits() {
    NORM.outputs(3).isRejected("only training mode");
    NORM.onTypes("float32[?,3,8]", "float32[3]", "float32[3]", "float32[4]", "float32[3]")
        .isRejected("input 3 must have shape [3]");
  }
}
