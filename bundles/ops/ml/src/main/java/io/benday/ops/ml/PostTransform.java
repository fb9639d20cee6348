package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.tensor.Tensor;
import java.util.Arrays;

/** What is done to a row of scores last. The order is that of TreeEnsemble's numbers. */
enum PostTransform {
  NONE,
  SOFTMAX,
  LOGISTIC,
  /** A softmax in which scores of zero take no part, and stay zero. */
  SOFTMAX_ZERO,
  /** The inverse of the normal distribution function. */
  PROBIT;

  /** A score this small counts as zero, as it may be what rounding left of a sum. */
  private static final double NEARLY_ZERO = 1e-7;

  /** The constant of Winitzki's approximation to the error function. */
  private static final double WINITZKI = 0.147;

  static PostTransform of(Attributes attributes) {
    return Lists.choice(attributes, "post_transform", NONE);
  }

  /** Transforms the scores in place, and stores them as a row of the target. */
  void store(Tensor target, long row, double[] scores) {
    switch (this) {
      case NONE -> {}
      case SOFTMAX, SOFTMAX_ZERO -> softmax(scores);
      case LOGISTIC -> Arrays.setAll(scores, at -> logistic(scores[at]));
      case PROBIT -> Arrays.setAll(scores, at -> probit(scores[at]));
    }
    Rows.store(target, row, scores);
  }

  static double logistic(double score) {
    return 1 / (1 + StrictMath.exp(-score));
  }

  private void softmax(double[] scores) {
    double largest = scores[ClassLabels.best(scores)];
    double sum = 0;
    for (int at = 0; at < scores.length; at++) {
      boolean leftOut = this == SOFTMAX_ZERO && Math.abs(scores[at]) <= NEARLY_ZERO;
      scores[at] = leftOut ? 0 : StrictMath.exp(scores[at] - largest);
      sum += scores[at];
    }
    for (int at = 0; sum != 0 && at < scores.length; at++) {
      scores[at] /= sum;
    }
  }

  /** The approximation is off by up to 0.2%, but it is the one that other runtimes give. */
  private static double probit(double probability) {
    double x = 2 * probability - 1;
    double log = StrictMath.log(1 - x * x);
    double middle = 2 / (Math.PI * WINITZKI) + log / 2;
    return Math.copySign(Math.sqrt(2 * (Math.sqrt(middle * middle - log / WINITZKI) - middle)), x);
  }
}
