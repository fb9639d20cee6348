package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/**
 * Adadelta: x = g sqrt(u + eps) / sqrt(v + eps), and w -= lr x, where v is a moving mean of the
 * gradient's square and u one of the squares of the earlier x.
 */
final class Adadelta implements UpdateRule {
  @Override
  public Value nextWeight(Step step) {
    Value gradient = step.decayedGradient();
    Value square = step.movingMean("square", "rho", step.square(gradient));
    Value ratio = step.div(root(step, step.state("delta_square")), root(step, square));
    Value delta = step.mul(ratio, gradient);
    step.movingMean("delta_square", "rho", step.square(delta));
    return step.descend(delta, step.learningRate());
  }

  private static Value root(Step step, Value square) {
    return step.sqrt(step.plus(square, step.hyper("eps")));
  }
}
