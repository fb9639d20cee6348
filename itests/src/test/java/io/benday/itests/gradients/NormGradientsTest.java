package io.benday.itests.gradients;

import static io.benday.itests.gradients.Samples.positive;
import static io.benday.itests.gradients.Samples.spread;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NormGradientsTest {
  private static final Tensor X = spread(2, 4, 3);

  @ParameterizedTest
  @ValueSource(strings = {"Softmax", "LogSoftmax"})
  void softmax(String op) {
    OpCheck.of(op).with("axis", 1).on(X).hasCorrectGradient().opset(11).hasCorrectGradient();
  }

  @Test
  void layerNorm() {
    OpCheck.of("LayerNormalization").on(X, spread(3), positive(3)).hasCorrectGradient();
    OpCheck.of("LayerNormalization").with("axis", 1).on(X, spread(4, 3)).hasCorrectGradient();
  }

  @Test
  void layerNormThroughItsStatistics() {
    OpCheck.of("LayerNormalization")
        .with("stash_type", DataType.FLOAT64.onnxCode())
        .outputs(3)
        .on(X, spread(3))
        .hasCorrectGradient();
  }

  @Test
  void rmsNorm() {
    OpCheck.of("RMSNormalization").opset(23).on(X, spread(3)).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void lpNorm(long order) {
    OpCheck.of("LpNormalization").with("p", order).with("axis", 1).on(X).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void batchNorm(boolean training) {
    OpCheck norm = OpCheck.of("BatchNormalization").with("training_mode", training);
    norm.on(X, spread(4), positive(4), spread(4), positive(4)).hasCorrectGradient();
    norm.on(spread(5, 2), spread(2), positive(2), spread(2), positive(2)).hasCorrectGradient();
    norm.on(spread(5), spread(1), positive(1), spread(1), positive(1)).hasCorrectGradient();
  }

  @Test
  void instanceNorm() {
    OpCheck.of("InstanceNormalization").on(X, spread(4), positive(4)).hasCorrectGradient();
  }

  @Test
  void groupNorm() {
    OpCheck norm = OpCheck.of("GroupNormalization").with("num_groups", 2);
    norm.on(X, spread(4), positive(4)).hasCorrectGradient();
    norm.opset(18).on(X, spread(2), positive(2)).hasCorrectGradient();
  }
}
