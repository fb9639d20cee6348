package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/**
 * RMSProp: w -= lr g / (sqrt(v) + eps), where v is a moving mean of the gradient's square. Centred,
 * v is the moving variance.
 */
final class RmsProp implements UpdateRule {
  @Override
  public Value nextWeight(Step step) {
    Value gradient = step.decayedGradient();
    Value square = step.movingMean("square", "alpha", step.square(gradient));
    Value spread = step.uses("centered") ? variance(step, gradient, square) : square;
    Value push = step.div(gradient, step.plus(step.sqrt(spread), step.hyper("eps")));
    Value direction =
        step.uses("momentum")
            ? step.advance(
                "velocity", last -> step.add(step.times(last, step.hyper("momentum")), push))
            : push;
    return step.descend(direction, step.learningRate());
  }

  /** Rounding can take the difference below 0 when the gradient is steady. */
  private static Value variance(Step step, Value gradient, Value square) {
    Value mean = step.movingMean("mean", "alpha", gradient);
    return step.apply("Relu", step.sub(square, step.square(mean)));
  }
}
