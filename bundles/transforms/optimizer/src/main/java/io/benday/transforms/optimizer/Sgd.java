package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/** Stochastic gradient descent as PyTorch has it: v = momentum v + (1 - dampening) g, w -= lr v. */
final class Sgd implements UpdateRule {
  @Override
  public Value nextWeight(Step step) {
    Value gradient = step.decayedGradient();
    Value direction = step.uses("momentum") ? withMomentum(step, gradient) : gradient;
    return step.sub(step.weight(), step.mul(direction, step.hyper("lr")));
  }

  private static Value withMomentum(Step step, Value gradient) {
    Value momentum = step.hyper("momentum");
    Value push =
        step.uses("dampening")
            ? step.mul(gradient, step.scalar("undampened", Sgd::undampened))
            : gradient;
    Value velocity = step.advance("velocity", last -> step.add(step.mul(last, momentum), push));
    return step.uses("nesterov") ? step.add(gradient, step.mul(velocity, momentum)) : velocity;
  }

  /** The first velocity is the whole gradient. */
  private static Value undampened(SharedScalars shared) {
    return shared.oneMinus(shared.mul(shared.hyper("dampening"), shared.isPastFirstStep()));
  }
}
