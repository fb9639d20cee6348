package io.benday.itests.gradients;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;

/** Inputs for gradient checks. */
final class Samples {
  private Samples() {}

  /** Returns elements in (-4, 4) that differ from each other and from every whole number. */
  static Tensor spread(long... dims) {
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.FLOAT64, dims));
    for (long i = 0; i < tensor.size(); i++) {
      tensor.setDouble(i, 4 * Math.sin(1.7 * i + 0.3 * tensor.size() + dims.length));
    }
    return tensor;
  }

  static Tensor positive(long... dims) {
    Tensor tensor = spread(dims);
    tensor.mapFrom(tensor, x -> Math.abs(x) / 2 + 0.3);
    return tensor;
  }

  static Tensor longs(long... values) {
    return Tensor.of(values);
  }

  /** Returns an int64 matrix with that many columns. */
  static Tensor indices(int columns, long... values) {
    return Tensor.of(values, values.length / columns, columns);
  }
}
