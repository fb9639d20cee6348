package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class GraphcoreSamples extends Samples {
  GraphcoreSamples() {
    for (String reduction : List.of("None", "Sum", "Mean")) {
      add(graphcore("L1").with("lambda", 0.5f).with("reduction", reduction).on(spread(2, 3)));
      add(graphcore("IdentityLoss").with("reduction", reduction).on(spread(2, 3)));
      OpCheck nll = graphcore("Nll").with("reduction", reduction).with("ignoreIndex", 1);
      Tensor labels = Tensor.of(new int[] {2, 1, 0, 2}, 2, 2);
      add(nll.on(positive(2, 2, 3), labels));
      add(nll.with("inputIsLogProbability", true).on(spread(2, 2, 3), labels));
    }
    add(graphcore("Scale").with("scale", -1.5f).on(spread(2, 3)));
    add(graphcore("Gelu").on(spread(2, 3)));
    add(
        graphcore("GroupNormalization")
            .outputs(3)
            .with("num_groups", 2)
            .on(spread(2, 4, 3), positive(4), spread(4)));
    noGradient("it is there to stop gradients", "ai.graphcore::Detach");
  }

  private static OpCheck graphcore(String type) {
    return OpCheck.of(new OpId("ai.graphcore", type, 1));
  }
}
