package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;

/** Changes of element type that may round a float, but not overflow or cut off a fraction. */
final class Conversion {
  private Conversion() {}

  static Tensor of(Tensor tensor, DataType type) {
    Tensor converted = tensor.cast(type);
    for (long i = 0; i < tensor.size(); i++) {
      if (!keeps(tensor.getDouble(i), converted, i)) {
        throw new InvalidInputException(tensor.format(i) + " does not fit " + type);
      }
    }
    return converted;
  }

  /** Returns whether an element that was set to a value still stands for it. */
  static boolean keeps(double value, Tensor target, long element) {
    double kept = target.getDouble(element);
    return target.dataType().isFloating()
        ? Double.isFinite(kept) || !Double.isFinite(value)
        : kept == value;
  }
}
