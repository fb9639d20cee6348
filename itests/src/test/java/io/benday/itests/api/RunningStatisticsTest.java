package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Batch normalisation's statistics move as PyTorch's do. */
class RunningStatisticsTest {
  private static final String LAYER =
      """
      input x: float32[n,1]
      constant scale: float32[1] = [1]
      constant bias: float32[1] = [0]
      constant mean: float32[1] = [0]
      constant variance: float32[1] = [1]
      y, m, v = BatchNormalization(x, scale, bias, mean, variance) training_mode=1 momentum=0.5
      """;

  /** Its mean is 3, and its variance 4, or 8 when unbiased. */
  private static final Tensor X = Tensor.of(new float[] {1, 5}, 2, 1);

  private static void assertMovesTo(String graph, String device, float mean, float variance) {
    try (TrainingSession session =
        Fixtures.BENDAY.training(
            Fixtures.parse(graph), Loss.mse("label"), Optimizer.sgd(0), Fixtures.on(device))) {
      session.step(Map.of("x", X, "label", X));
      assertThat(session.weights().get("mean").toFloatArray()).containsExactly(mean);
      assertThat(session.weights().get("variance").toFloatArray()).containsExactly(variance);
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void theRunningVarianceIsUnbiased(String device) {
    assertMovesTo(LAYER + "output y", device, 1.5f, 4.5f);
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void aSharedLayerMovesThemEachTimeThatItIsApplied(String device) {
    String again =
        """
        twice = Add(x, x)
        alias = Identity(mean)
        z, m2, v2 = BatchNormalization(twice, scale, bias, alias, variance) training_mode=1 momentum=0.5
        sum = Add(y, z)
        output sum
        """;
    assertMovesTo(LAYER + again, device, 3.75f, 18.25f);
  }
}
