package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which slope Clip takes at its kinks, where finite differences cannot tell. */
class ClipAtABoundTest {
  @ParameterizedTest
  @CsvSource({"'Clip(w, low, high)', -1, 0", "'Clip(h, low)', -1, 0", "'Clip(h, low, high)', 0, 1"})
  void aClampPassesTheGradientAndAnActivationDoesNot(String clip, float atLow, float atHigh) {
    String graph =
        """
        input x: float32[3]
        constant w: float32[3] = [-1, 0, 1]
        constant low: float32[] = [0]
        constant high: float32[] = [1]
        h = Mul(x, w)
        y = %s
        loss = ReduceSum(y) keepdims=0
        output loss
        """
            .formatted(clip);
    for (String device : Fixtures.devices()) {
      try (TrainingSession session =
          Fixtures.BENDAY.training(
              Fixtures.parse(graph), Loss.tensor("loss"), Optimizer.sgd(1), Fixtures.on(device))) {
        session.step(Map.of("x", Tensor.of(new float[] {1, 1, 1})));
        assertThat(session.weights().get("w").toFloatArray()).containsExactly(-1, atLow, atHigh);
      }
    }
  }
}
