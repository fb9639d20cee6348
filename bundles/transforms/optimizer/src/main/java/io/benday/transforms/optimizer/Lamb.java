package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/**
 * Adam's direction x, weight decay included, stretched to the weight's own length: w -= lr x
 * min(|w|, max_weight_norm) / |x|. It is left as it is where either length is 0.
 */
final class Lamb implements UpdateRule {
  @Override
  public Value nextWeight(Step step) {
    Value uncorrected = Adam.direction(step, step.gradient());
    Value direction =
        step.plusDecay(step.times(uncorrected, step.biasCorrection("beta1").reciprocal()));
    Scalar wanted = norm(step, step.weight()).apply("Min", step.hyper("max_weight_norm"));
    Scalar actual = norm(step, direction);
    Scalar zero = step.scalars.number(0);
    Value stretches = wanted.apply("Min", actual).apply("Greater", zero).value();
    Scalar trust =
        step.scalars.compute(
            "Where", stretches, wanted.over(actual).value(), step.scalars.number(1).value());
    return step.descend(direction, step.learningRate().times(trust));
  }

  private static Scalar norm(Step step, Value value) {
    return step.scalars.of(step.sumOfSquares(value)).sqrt();
  }
}
