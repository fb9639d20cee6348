package io.benday.ops.reduce;

import io.benday.tensor.DataType;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/** Sums and orders numbers, alike for all reductions. */
final class Numbers {
  private Numbers() {}

  static double sum(double[] group) {
    return sum(group, x -> x);
  }

  /** Sums a function of each element. */
  static double sum(double[] group, DoubleUnaryOperator term) {
    double sum = 0;
    for (double x : group) {
      sum += term.applyAsDouble(x);
    }
    return sum;
  }

  static long sum(long[] group) {
    return sum(group, x -> x);
  }

  /** Sums a function of each element, wrapping on overflow. */
  static long sum(long[] group, LongUnaryOperator term) {
    long sum = 0;
    for (long x : group) {
      sum += term.applyAsLong(x);
    }
    return sum;
  }

  /** Compares integers of a type. A uint64 is held as its bits. */
  static int compare(DataType type, long a, long b) {
    return type.isUnsigned() ? Long.compareUnsigned(a, b) : Long.compare(a, b);
  }

  /** Returns the least value of an integer or boolean type. */
  static long lowest(DataType type) {
    return type.isUnsigned() || type == DataType.BOOL
        ? 0
        : -1L << (Byte.SIZE * type.byteSize() - 1);
  }

  /** Returns the greatest value of an integer or boolean type. */
  static long highest(DataType type) {
    if (type == DataType.BOOL) {
      return 1;
    }
    return type.isUnsigned() ? -1L >>> (Long.SIZE - Byte.SIZE * type.byteSize()) : ~lowest(type);
  }
}
