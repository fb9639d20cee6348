package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/**
 * Adam: w -= lr m / (sqrt(v) + eps), where m and v are moving means of the gradient and of its
 * square, each corrected for having started at zero.
 *
 * @param decoupled whether weight decay shrinks the weight directly, as in AdamW, or joins the
 *     gradient
 */
record Adam(boolean decoupled) implements UpdateRule {
  @Override
  public Value nextWeight(Step step) {
    Value direction = direction(step, decoupled ? step.gradient() : step.decayedGradient());
    Scalar rate = step.learningRate();
    Value weight =
        decoupled && step.uses("weight_decay")
            ? step.times(step.weight(), rate.times(step.hyper("weight_decay")).oneMinus())
            : step.weight();
    return step.sub(weight, step.times(direction, rate.over(step.biasCorrection("beta1"))));
  }

  /** Returns m / (sqrt(v) + eps), with the correction of m left to the caller. */
  static Value direction(Step step, Value gradient) {
    Value mean = step.movingMean("mean", "beta1", gradient);
    Value square = step.movingMean("square", "beta2", step.square(gradient));
    Value deviation =
        step.times(step.sqrt(square), step.biasCorrection("beta2").sqrt().reciprocal());
    return step.div(mean, step.plus(deviation, step.hyper("eps")));
  }
}
