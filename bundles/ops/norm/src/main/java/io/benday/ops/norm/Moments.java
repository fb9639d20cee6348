package io.benday.ops.norm;

import io.benday.op.Operands;

/** The centre of a lane, and the mean square of the distances from it. */
record Moments(double mean, double variance) {
  static Moments of(double[] lane) {
    double sum = 0;
    for (double element : lane) {
      sum += element;
    }
    return about(sum / lane.length, lane);
  }

  static Moments about(double centre, double[] lane) {
    double squares = 0;
    for (double element : lane) {
      squares += (element - centre) * (element - centre);
    }
    return new Moments(centre, squares / lane.length);
  }

  /** Returns what a node adds to the variance, to keep its root away from zero. */
  static float epsilon(Operands operands) {
    return operands.attributes().getFloat("epsilon", 1e-5f);
  }

  double inverseDeviation(double epsilon) {
    return 1 / Math.sqrt(variance + epsilon);
  }

  void standardize(double[] lane, double epsilon) {
    double factor = inverseDeviation(epsilon);
    for (int i = 0; i < lane.length; i++) {
      lane[i] = (lane[i] - mean) * factor;
    }
  }
}
