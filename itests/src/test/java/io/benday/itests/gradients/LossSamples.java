package io.benday.itests.gradients;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class LossSamples extends Samples {
  LossSamples() {
    List.of("none", "sum", "mean").forEach(this::withAndWithoutWeightsAndIgnoredLabels);
    throughTheLogProbabilities();
  }

  private void withAndWithoutWeightsAndIgnoredLabels(String reduction) {
    for (String op : List.of("NegativeLogLikelihoodLoss", "SoftmaxCrossEntropyLoss")) {
      OpCheck loss = OpCheck.of(op).with("reduction", reduction);
      add(loss.on(spread(3, 4), longs(3, 0, 1)));
      add(loss.on(spread(3, 4), longs(3, 0, 1), positive(4)));
      add(loss.with("ignore_index", 0).on(spread(3, 4), longs(3, 0, 1)));
      add(
          loss.with("ignore_index", -100)
              .on(spread(2, 3, 2), Tensor.of(new int[] {2, -100, 0, 1}, 2, 2), positive(3)));
    }
  }

  private void throughTheLogProbabilities() {
    add(OpCheck.of("SoftmaxCrossEntropyLoss").outputs(2).on(spread(3, 4), longs(3, 0, 1)));
  }
}
