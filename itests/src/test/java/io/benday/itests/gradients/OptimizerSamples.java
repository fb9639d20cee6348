package io.benday.itests.gradients;

final class OptimizerSamples extends Samples {
  OptimizerSamples() {
    noGradient("the optimizer adds it after differentiation", "io.benday::RequireFiniteLoss");
  }
}
