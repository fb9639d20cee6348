package io.benday.tile.reduce;

import io.benday.tensor.DataType;
import io.benday.tile.ops.Reduction;

/** What a reduction does to numbers. Floats are held as doubles, and all else as longs. */
public final class Arithmetic {
  private Arithmetic() {}

  /** Returns the type in which partial results pass between tiles. */
  static DataType partialType(Reduction op, DataType type) {
    if (op == Reduction.MAX || op == Reduction.MIN || type == DataType.FLOAT64) {
      return type;
    }
    if (type.isFloating()) {
      return DataType.FLOAT32;
    }
    return type.isUnsigned() ? DataType.UINT64 : DataType.INT64;
  }

  /** Returns the reduction that combines another's partial results. */
  static Reduction ofPartials(Reduction op) {
    return switch (op) {
      case MUL, MAX, MIN -> op;
      case ADD, SQUARE_ADD, ABSOLUTE_ADD, MEAN, SQUARE_MEAN -> Reduction.ADD;
    };
  }

  /** Returns the result for no elements. */
  public static double floatStart(Reduction op) {
    return switch (op) {
      case MUL -> 1;
      case MAX -> Double.NEGATIVE_INFINITY;
      case MIN -> Double.POSITIVE_INFINITY;
      default -> 0;
    };
  }

  public static long integerStart(Reduction op, DataType type) {
    boolean signed = type.isInteger() && !type.isUnsigned();
    long lowest = signed ? -1L << (Byte.SIZE * type.byteSize() - 1) : 0;
    return switch (op) {
      case MUL -> 1;
      case MAX -> lowest;
      case MIN -> ~lowest;
      default -> 0;
    };
  }

  public static double accumulate(Reduction op, double total, double x) {
    return switch (op) {
      case ADD, MEAN -> total + x;
      case SQUARE_ADD, SQUARE_MEAN -> total + x * x;
      case ABSOLUTE_ADD -> total + Math.abs(x);
      case MUL -> total * x;
      case MAX -> Math.max(total, x);
      case MIN -> Math.min(total, x);
    };
  }

  public static long accumulate(Reduction op, DataType type, long total, long x) {
    return switch (op) {
      case ADD, MEAN -> total + x;
      case SQUARE_ADD, SQUARE_MEAN -> total + x * x;
      case ABSOLUTE_ADD -> total + (type.isUnsigned() ? x : Math.abs(x));
      case MUL -> total * x;
      case MAX -> compare(type, x, total) > 0 ? x : total;
      case MIN -> compare(type, x, total) < 0 ? x : total;
    };
  }

  static int compare(DataType type, long a, long b) {
    return type.isUnsigned() || type == DataType.BOOL
        ? Long.compareUnsigned(a, b)
        : Long.compare(a, b);
  }
}
