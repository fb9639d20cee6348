package io.benday.itests.gradients;

import static io.benday.itests.gradients.Samples.longs;
import static io.benday.itests.gradients.Samples.positive;
import static io.benday.itests.gradients.Samples.spread;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LossGradientsTest {
  @ParameterizedTest
  @ValueSource(strings = {"none", "sum", "mean"})
  void withAndWithoutWeightsAndIgnoredLabels(String reduction) {
    for (String op : List.of("NegativeLogLikelihoodLoss", "SoftmaxCrossEntropyLoss")) {
      OpCheck loss = OpCheck.of(op).with("reduction", reduction);
      loss.on(spread(3, 4), longs(3, 0, 1)).hasCorrectGradient();
      loss.on(spread(3, 4), longs(3, 0, 1), positive(4)).hasCorrectGradient();
      loss.with("ignore_index", 0).on(spread(3, 4), longs(3, 0, 1)).hasCorrectGradient();
      loss.with("ignore_index", -100)
          .on(spread(2, 3, 2), Tensor.of(new int[] {2, -100, 0, 1}, 2, 2), positive(3))
          .hasCorrectGradient();
    }
  }

  @Test
  void throughTheLogProbabilities() {
    OpCheck.of("SoftmaxCrossEntropyLoss")
        .outputs(2)
        .on(spread(3, 4), longs(3, 0, 1))
        .hasCorrectGradient();
  }
}
