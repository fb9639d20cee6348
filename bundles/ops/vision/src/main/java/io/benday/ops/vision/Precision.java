package io.benday.ops.vision;

import io.benday.tensor.DataType;

/**
 * How coordinates are rounded. Which pixel a coordinate falls on can hang on its last bit, so they
 * are worked out in the precision that a model was trained with, and not always in double.
 */
enum Precision {
  SINGLE,
  DOUBLE;

  static Precision of(DataType coordinates) {
    return coordinates == DataType.FLOAT64 ? DOUBLE : SINGLE;
  }

  double round(double value) {
    return this == DOUBLE ? value : (float) value;
  }
}
