package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/** Stochastic gradient descent: v = momentum v + (1 - dampening) g, and w -= lr v. */
final class Sgd implements UpdateRule {
  private static final String SCALING = "velocity_scaling";

  @Override
  public Value nextWeight(Step step) {
    Value gradient = step.decayedGradient();
    if (!step.uses("momentum")) {
      return step.descend(gradient, step.learningRate());
    }
    Scalar momentum = step.hyper("momentum");
    Scalar kept = step.uses(SCALING) ? momentum.times(changeOfScale(step)) : momentum;
    Scalar rate =
        step.uses(SCALING) ? step.learningRate().over(step.hyper(SCALING)) : step.learningRate();
    Value scaled = step.uses(SCALING) ? step.times(gradient, step.hyper(SCALING)) : gradient;
    Value push = step.uses("dampening") ? step.times(scaled, dampening(step).oneMinus()) : scaled;
    Value velocity = step.advance("velocity", last -> step.add(step.times(last, kept), push));
    return step.descend(
        step.uses("nesterov") ? step.add(scaled, step.times(velocity, momentum)) : velocity, rate);
  }

  /** PyTorch dampens neither the first velocity, nor one without momentum. */
  private static Scalar dampening(Step step) {
    Scalar dampening = step.hyper("dampening");
    return step.uses("dampen_first_step")
        ? dampening
        : dampening
            .times(step.scalars.stepNumber().exceeds(1))
            .times(step.hyper("momentum").exceeds(0));
  }

  /** The stored velocity has the scale of the step that made it. */
  private static Scalar changeOfScale(Step step) {
    Scalar scale = step.hyper(SCALING);
    Scalar last = step.scalars.state("sgd." + step.keyOf(SCALING) + "___", 1);
    step.scalars.update(last, scale);
    return scale.over(last);
  }
}
