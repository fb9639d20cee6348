package io.benday.ops.ml;

import io.benday.ir.Attributes;

/** A support vector machine's vectors, and the kernel that measures a row against them. */
record SupportVectors(Matrix vectors, Kernel kernel, double gamma, double offset, double degree) {
  enum Kernel {
    LINEAR,
    POLY,
    RBF,
    SIGMOID
  }

  static SupportVectors of(Attributes attributes, long count) {
    double[] parameters = Lists.numbersOrZeros(attributes, "kernel_params", 3);
    return new SupportVectors(
        Matrix.of(attributes, "support_vectors", count),
        Lists.choice(attributes, "kernel_type", Kernel.LINEAR),
        parameters[0],
        parameters[1],
        parameters[2]);
  }

  /** Returns the kernel's value for the row and each vector. */
  double[] similarities(double[] row) {
    double[] similarities = new double[vectors.rows()];
    for (int at = 0; at < similarities.length; at++) {
      similarities[at] =
          switch (kernel) {
            case LINEAR -> vectors.dot(at, row);
            case POLY -> StrictMath.pow(gamma * vectors.dot(at, row) + offset, degree);
            case RBF -> StrictMath.exp(-gamma * vectors.squaredDistance(at, row));
            case SIGMOID -> StrictMath.tanh(gamma * vectors.dot(at, row) + offset);
          };
    }
    return similarities;
  }
}
