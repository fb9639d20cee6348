package io.benday.ops.elementwise;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;

/** Integers of any element type, held in a long. Only a uint64 needs care: it is held as bits. */
final class Integers {
  private Integers() {}

  static int compare(DataType type, long a, long b) {
    return type.isUnsigned() ? Long.compareUnsigned(a, b) : Long.compare(a, b);
  }

  static long max(DataType type, long a, long b) {
    return compare(type, a, b) >= 0 ? a : b;
  }

  static long min(DataType type, long a, long b) {
    return compare(type, a, b) <= 0 ? a : b;
  }

  static long divisor(long value) {
    if (value == 0) {
      throw new InvalidInputException("integer division by zero");
    }
    return value;
  }
}
