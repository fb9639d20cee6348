package io.benday.ops.ml;

import java.util.Arrays;

/**
 * Finds the class probabilities that agree best with those of pairs, by the second method of Wu,
 * Lin and Weng (2004): coordinate descent on a quadratic form, under a sum of 1. It stops as early
 * as LIBSVM does, since a closer answer would differ from that of the library that fitted the
 * model.
 */
final class PairwiseCoupling {
  private static final int MOST_SWEEPS = 100;
  private static final double TOLERANCE = 0.005;

  private PairwiseCoupling() {}

  /** Takes the probability that each class beats each other one, with zeros on the diagonal. */
  static double[] probabilities(double[][] beats) {
    int classes = beats.length;
    Matrix form = quadraticForm(beats);
    double[] estimate = new double[classes];
    Arrays.fill(estimate, 1.0 / classes);
    double[] slope = new double[classes];
    for (int sweep = 0; sweep < Math.max(MOST_SWEEPS, classes); sweep++) {
      Arrays.setAll(slope, at -> form.dot(at, estimate));
      double level = mean(slope, estimate);
      if (Arrays.stream(slope).noneMatch(it -> Math.abs(it - level) >= TOLERANCE / classes)) {
        break;
      }
      for (int moved = 0; moved < classes; moved++) {
        double step = (mean(slope, estimate) - slope[moved]) / form.get(moved, moved);
        estimate[moved] += step;
        for (int at = 0; at < classes; at++) {
          estimate[at] /= 1 + step;
          slope[at] = (slope[at] + step * form.get(moved, at)) / (1 + step);
        }
      }
    }
    return estimate;
  }

  private static Matrix quadraticForm(double[][] beats) {
    int classes = beats.length;
    double[] form = new double[classes * classes];
    for (int own = 0; own < classes; own++) {
      for (int rival = 0; rival < classes; rival++) {
        form[own * classes + own] += beats[rival][own] * beats[rival][own];
        form[own * classes + rival] -= beats[rival][own] * beats[own][rival];
      }
    }
    return new Matrix(form, classes);
  }

  private static double mean(double[] values, double[] weights) {
    return new Matrix(values, 1).dot(0, weights);
  }
}
