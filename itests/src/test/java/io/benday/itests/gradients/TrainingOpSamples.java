package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;

final class TrainingOpSamples extends Samples {
  TrainingOpSamples() {
    Tensor rate = Tensor.scalar(DataType.FLOAT64, 0.1);
    for (int count : new int[] {0, 3}) {
      Tensor step = Tensor.scalar(DataType.INT64, count);
      add(
          optimizer("Adam")
              .outputs(3)
              .on(rate, step, spread(3), spread(1, 3), spread(3), positive(3)));
      add(
          optimizer("Adagrad")
              .with("decay_factor", 0.1f)
              .on(rate, step, spread(3), spread(1, 3), positive(3)));
      add(
          optimizer("Momentum")
              .with("mode", "nesterov")
              .with("alpha", 0.9f)
              .with("beta", 0.5f)
              .on(rate, step, spread(3), spread(1, 3), positive(3)));
    }
    noGradient(
        "it is replaced by ordinary ops before any pass", "ai.onnx.preview.training::Gradient");
  }

  private static OpCheck optimizer(String type) {
    return OpCheck.of(new OpId("ai.onnx.preview.training", type, 1))
        .with("norm_coefficient", 0.1f)
        .outputs(2);
  }
}
