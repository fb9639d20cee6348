package io.benday.ops.ml;

import io.benday.ir.Attributes;
import java.util.Arrays;

/** A weighted sum of the features, plus an intercept, for each of some scores. */
record LinearModel(Matrix weights, Matrix intercepts) {
  static LinearModel of(Attributes attributes, int scores) {
    Matrix weights = Matrix.of(attributes, "coefficients", scores);
    return new LinearModel(
        weights, new Matrix(Lists.numbersOrZeros(attributes, "intercepts", scores), 1));
  }

  double[] scores(double[] features) {
    double[] scores = new double[intercepts.columns()];
    Arrays.setAll(scores, at -> weights.dot(at, features) + intercepts.get(0, at));
    return scores;
  }
}
