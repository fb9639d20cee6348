package io.benday.itests.gradients;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class NormSamples extends Samples {
  private static final Tensor X = spread(2, 4, 3);

  NormSamples() {
    normsWithoutParameters();
    List.of("Softmax", "LogSoftmax", "Hardmax").forEach(this::softmax);
    layerNorm();
    layerNormThroughItsStatistics();
    rmsNorm();
    List.of(1L, 2L).forEach(this::lpNorm);
    List.of(false, true).forEach(this::batchNorm);
    instanceNorm();
    groupNorm();
  }

  private void softmax(String op) {
    add(OpCheck.of(op).with("axis", 1).on(X));
    add(OpCheck.of(op).with("axis", 1).opset(11).on(X));
  }

  private void layerNorm() {
    add(OpCheck.of("LayerNormalization").on(X, spread(3), positive(3)));
    add(OpCheck.of("LayerNormalization").with("axis", 1).on(X, spread(4, 3)));
  }

  private void layerNormThroughItsStatistics() {
    add(
        OpCheck.of("LayerNormalization")
            .with("stash_type", DataType.FLOAT64.onnxCode())
            .outputs(3)
            .on(X, spread(3)));
  }

  private void rmsNorm() {
    add(OpCheck.of("RMSNormalization").opset(23).on(X, spread(3)));
  }

  private void lpNorm(long order) {
    add(OpCheck.of("LpNormalization").with("p", order).with("axis", 1).on(X));
  }

  private void batchNorm(boolean training) {
    OpCheck norm = OpCheck.of("BatchNormalization").with("training_mode", training);
    add(norm.on(X, spread(4), positive(4), spread(4), positive(4)));
    add(norm.on(spread(5, 2), spread(2), positive(2), spread(2), positive(2)));
    add(norm.on(spread(5), spread(1), positive(1), spread(1), positive(1)));
  }

  private void instanceNorm() {
    add(OpCheck.of("InstanceNormalization").on(X, spread(4), positive(4)));
  }

  private void groupNorm() {
    OpCheck norm = OpCheck.of("GroupNormalization").with("num_groups", 2);
    add(norm.on(X, spread(4), positive(4)));
    add(norm.opset(18).on(X, spread(2), positive(2)));
  }

  private void normsWithoutParameters() {
    add(OpCheck.of("LRN").with("size", 3).with("alpha", 0.5f).on(X));
    add(OpCheck.of("LRN").with("size", 2).with("alpha", 0.5f).with("beta", 2f).on(X));
    add(OpCheck.of("MeanVarianceNormalization").on(spread(2, 2, 2, 3)));
  }
}
