package com.example.nancheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.RunFailedException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import io.benday.testkit.DeviceCheck;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NanCheckDeviceTest {
  private static final String ROOTS =
      """
      input x: float32[batch,1]
      variable w: float32[1,1] = [2]
      product = MatMul(x, w)
      y = Sqrt(product)
      output y
      """;

  @Test
  void keepsTheContractsOfADevice() {
    DeviceCheck.of(new NanCheckDevice()).conforms().andSupportsEverything();
  }

  @Test
  void namesTheFirstNodeToGiveNanAndChangesNothing() {
    try (TrainingSession session = open(SessionOptions.defaults().withDevice("nan-check"))) {
      assertThatThrownBy(() -> session.step(batch(1, -1)))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("Sqrt", "gave NaN at element 1");
      assertThat(weight(session)).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"OnChip", "OffChip:1"})
  void sharesItsStateWithTheSession(String location) {
    SessionOptions options =
        SessionOptions.defaults()
            .with("weightTensorLocationSettings", location)
            .withAccumulation(2);
    try (TrainingSession session = open(options.withDevice("nan-check"));
        TrainingSession reference = open(options.withDevice("reference"))) {
      assertThat(stepsAroundAnEdit(session)).containsExactly(stepsAroundAnEdit(reference));
    }
  }

  private static float[] stepsAroundAnEdit(TrainingSession session) {
    session.step(batch(1, 4));
    float first = weight(session);
    session.setWeights(Map.of("w", Tensor.of(new float[] {5}, 1, 1)));
    session.step(batch(2, 3));
    session.step(batch(3, 1));
    return new float[] {first, weight(session)};
  }

  private static TrainingSession open(SessionOptions options) {
    Model model = Model.of(GraphText.parse(ROOTS));
    return TrainingSession.open(model, Loss.mse("label"), Optimizer.adam(0.1), options);
  }

  private static Map<String, Tensor> batch(float first, float second) {
    return Map.of(
        "x", Tensor.of(new float[] {first, second}, 2, 1),
        "label", Tensor.of(new float[] {1, 1}, 2, 1));
  }

  private static float weight(TrainingSession session) {
    return session.weights().get("w").toFloatArray()[0];
  }
}
