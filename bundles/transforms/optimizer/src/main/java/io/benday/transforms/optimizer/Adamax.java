package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/** Adam with a fading maximum for a denominator: u = max(beta2 u, |g| + eps), w -= lr m / u. */
final class Adamax implements UpdateRule {
  @Override
  public Value nextWeight(Step step) {
    Value gradient = step.decayedGradient();
    Value mean = step.movingMean("mean", "beta1", gradient);
    Value size = step.plus(step.apply("Abs", gradient), step.hyper("eps"));
    Value peak =
        step.advance(
            "peak", last -> step.apply("Max", step.times(last, step.hyper("beta2")), size));
    return step.descend(
        step.div(mean, peak), step.learningRate().over(step.biasCorrection("beta1")));
  }
}
