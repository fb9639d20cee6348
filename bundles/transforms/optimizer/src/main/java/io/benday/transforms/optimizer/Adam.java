package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/**
 * Adam: w -= lr m / (sqrt(v) + eps), where m and v are moving means of the gradient and of its
 * square, each corrected for having started at zero.
 */
final class Adam implements UpdateRule {
  private final boolean decoupled;

  private Adam(boolean decoupled) {
    this.decoupled = decoupled;
  }

  /** Weight decay joins the gradient. */
  static Adam withL2Decay() {
    return new Adam(false);
  }

  /** AdamW: weight decay shrinks the weight directly. */
  static Adam withDecoupledDecay() {
    return new Adam(true);
  }

  @Override
  public Value nextWeight(Step step) {
    Value gradient = decoupled ? step.gradient() : step.decayedGradient();
    Value mean = movingMean(step, "mean", "beta1", gradient);
    Value square = movingMean(step, "square", "beta2", step.mul(gradient, gradient));
    Value deviation = step.mul(step.apply("Sqrt", square), step.scalar("unbias", Adam::unbias));
    Value direction = step.div(mean, step.add(deviation, step.hyper("eps")));
    Value weight =
        decoupled && step.uses("weight_decay")
            ? step.mul(step.weight(), step.scalar("shrink", Adam::shrink))
            : step.weight();
    return step.sub(weight, step.mul(direction, step.scalar("step size", Adam::stepSize)));
  }

  private static Value movingMean(Step step, String name, String beta, Value sample) {
    Value rest = step.scalar("1 - " + beta, shared -> shared.oneMinus(shared.hyper(beta)));
    return step.advance(
        name, last -> step.add(step.mul(last, step.hyper(beta)), step.mul(sample, rest)));
  }

  private static Value stepSize(SharedScalars shared) {
    return shared.div(shared.hyper("lr"), correction(shared, "beta1"));
  }

  private static Value unbias(SharedScalars shared) {
    return shared.apply("Reciprocal", shared.apply("Sqrt", correction(shared, "beta2")));
  }

  private static Value shrink(SharedScalars shared) {
    return shared.oneMinus(shared.mul(shared.hyper("lr"), shared.hyper("weight_decay")));
  }

  /** The share of a moving mean that is made of samples, and not of its first zero. */
  private static Value correction(SharedScalars shared, String beta) {
    return shared.oneMinus(shared.apply("Pow", shared.hyper(beta), shared.stepNumber()));
  }
}
