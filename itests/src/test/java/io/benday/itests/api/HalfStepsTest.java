package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.InvalidInputException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.Gradients;
import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gradients that one session takes and another applies. */
class HalfStepsTest {
  private static final String NORM_AND_DROPOUT =
      """
      input x: float32[batch,2]
      constant w: float32[2,2] = [0.5, -1, 2, 0.25]
      constant scale: float32[2] = [1, 2]
      constant bias: float32[2] = [0, 1]
      constant mean: float32[2] = [0, 0]
      constant var: float32[2] = [1, 1]
      constant ratio: float32[] = [0.3]
      constant on: bool[] = [true]
      p = MatMul(x, w)
      n, m, v = BatchNormalization(p, scale, bias, mean, var) training_mode=1
      y = Dropout(n, ratio, on)
      output y
      """;
  private static final Map<String, Tensor> BATCH =
      Map.of(
          "x", Tensor.of(new float[] {1, 2, 3, -1, 0, 5, -2, 1, 4, 4, 1, 0}, 6, 2),
          "label", Tensor.of(new long[] {0, 1, 1, 0, 1, 0}));

  private static TrainingSession open(String device, int accumulation) {
    return TrainingSession.open(
        Model.of(GraphText.parse(NORM_AND_DROPOUT)),
        Loss.crossEntropy("label"),
        Optimizer.adam(0.1)
            .withClipNorm(0.5)
            .withLossScale(8)
            .withSchedule(LearningRateSchedule.linear(5)),
        SessionOptions.defaults().withDevice(device).withAccumulation(accumulation));
  }

  @ParameterizedTest
  @CsvSource({"cpu,1", "cpu,2", "reference,1", "ipu-sim,2"})
  void twoHalvesInTwoSessionsMakeAStep(String device, int accumulation) {
    try (TrainingSession whole = open("reference", accumulation);
        TrainingSession worker = open(device, accumulation);
        TrainingSession driver = open(device, accumulation)) {
      for (int step = 0; step < 3; step++) {
        worker.setWeights(driver.weights());
        Gradients gradients = worker.gradients(BATCH, driver.stepCount());
        driver.applyGradients(gradients);

        assertThat(gradients.loss()).isCloseTo(whole.step(BATCH).loss(), within(1e-4));
        assertThat(gradients.lossWeight()).isEqualTo(6);
      }
      Map<String, Tensor> state = driver.state();
      whole
          .state()
          .forEach(
              (name, expected) ->
                  assertThat(state.get(name).toDoubleArray())
                      .as(name)
                      .containsExactly(expected.toDoubleArray(), within(1e-4)));
    }
  }

  @Test
  void takingGradientsChangesNothing() {
    try (TrainingSession session = open("cpu", 2);
        TrainingSession untouched = open("cpu", 2)) {
      double first = session.gradients(BATCH, 7).loss();

      assertThat(session.gradients(BATCH, 7).loss()).isEqualTo(first);
      assertThat(session.gradients(BATCH, 8).loss()).isNotEqualTo(first);
      assertThat(session.step(BATCH).loss()).isEqualTo(untouched.step(BATCH).loss());
      Map<String, Tensor> state = session.state();
      untouched
          .state()
          .forEach((name, data) -> assertThat(data.contentEquals(state.get(name))).isTrue());
    }
  }

  @Test
  void gradientsOfAnotherModelAreRefused() {
    try (TrainingSession session = open("cpu", 1)) {
      Gradients other = new Gradients(Map.of("w", Tensor.of(new float[3])), Map.of(), 1, 1);

      assertThatThrownBy(() -> session.applyGradients(other))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("another model");
      assertThat(session.stepCount()).isZero();
    }
  }
}
