package io.benday.ops.ml;

import io.benday.ir.Attributes;

/**
 * A support vector machine for each pair of classes, in the order (0, 1), (0, 2), ... (1, 2), ....
 * The vectors are grouped by class, and each has a coefficient against every other class.
 */
final class PairwiseMachines {
  /** Keeps a pair's probability off 0 and 1, where the coupling would divide by zero. */
  private static final double LEAST_PROBABILITY = 1e-7;

  private final int classes;
  private final int[] firstVector;
  private final SupportVectors support;
  private final Matrix coefficients;
  private final double[] biases;
  private final double[] slopes;
  private final double[] offsets;

  PairwiseMachines(Attributes attributes) {
    classes = ClassLabels.count(attributes);
    long[] counts = Lists.ints(attributes, "vectors_per_class", classes);
    long limit = Lists.length(attributes, "coefficients") + 1;
    firstVector = new int[classes + 1];
    for (int at = 0; at < classes; at++) {
      firstVector[at + 1] =
          firstVector[at] + Lists.index("vectors_per_class", counts[at], limit - firstVector[at]);
    }
    support = SupportVectors.of(attributes, firstVector[classes]);
    Lists.requireLength("coefficients", limit - 1, (classes - 1L) * firstVector[classes]);
    coefficients = Matrix.of(attributes, "coefficients", classes - 1);
    long pairs = classes * (classes - 1L) / 2;
    biases = Lists.numbers(attributes, "rho", pairs);
    long calibrated = Lists.length(attributes, "prob_a") == 0 ? 0 : pairs;
    slopes = Lists.numbers(attributes, "prob_a", calibrated);
    offsets = Lists.numbers(attributes, "prob_b", calibrated);
  }

  int features() {
    return support.vectors().columns();
  }

  /** Returns each pair's decision, which is positive for the first of its classes. */
  double[] decide(double[] row) {
    double[] similarities = support.similarities(row);
    double[] decisions = biases.clone();
    forEachPair(
        (pair, first, second) ->
            decisions[pair] +=
                coefficients.dot(
                        second - 1, similarities, firstVector[first], firstVector[first + 1])
                    + coefficients.dot(
                        first, similarities, firstVector[second], firstVector[second + 1]));
    return decisions;
  }

  int winner(double[] decisions) {
    double[] votes = new double[classes];
    forEachPair((pair, first, second) -> votes[decisions[pair] > 0 ? first : second]++);
    return ClassLabels.best(votes);
  }

  double[] scores(double[] decisions) {
    if (slopes.length == 0) {
      return classes == 2 ? new double[] {-decisions[0], decisions[0]} : decisions;
    }
    double[][] beats = new double[classes][classes];
    forEachPair(
        (pair, first, second) -> {
          double chance = PostTransform.logistic(-(decisions[pair] * slopes[pair] + offsets[pair]));
          beats[first][second] = Math.clamp(chance, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY);
          beats[second][first] = 1 - beats[first][second];
        });
    return PairwiseCoupling.probabilities(beats);
  }

  private interface PairVisitor {
    void visit(int pair, int first, int second);
  }

  private void forEachPair(PairVisitor visitor) {
    int pair = 0;
    for (int first = 0; first < classes; first++) {
      for (int second = first + 1; second < classes; second++) {
        visitor.visit(pair++, first, second);
      }
    }
  }
}
