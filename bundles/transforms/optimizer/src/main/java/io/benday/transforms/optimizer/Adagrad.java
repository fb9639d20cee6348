package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/** Adagrad: s += g g, and w -= lr g / (sqrt(s) + eps). */
final class Adagrad implements UpdateRule {
  private static final String FIRST_SUM = "initial_accumulator_value";

  @Override
  public Value nextWeight(Step step) {
    Value gradient = step.decayedGradient();
    Value gathered = step.advance("sum", last -> step.add(last, step.square(gradient)));
    Value sum = step.uses(FIRST_SUM) ? step.plus(gathered, step.hyper(FIRST_SUM)) : gathered;
    return step.descend(
        step.div(gradient, step.plus(step.sqrt(sum), step.hyper("eps"))), rate(step));
  }

  private static Scalar rate(Step step) {
    if (!step.uses("lr_decay")) {
      return step.learningRate();
    }
    Scalar taken = step.scalars.stepNumber().plus(step.scalars.number(-1));
    return step.learningRate()
        .over(taken.times(step.hyper("lr_decay")).plus(step.scalars.number(1)));
  }
}
