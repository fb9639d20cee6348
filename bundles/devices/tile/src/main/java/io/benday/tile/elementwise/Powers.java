package io.benday.tile.elementwise;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;

/** Raises numbers of any type to powers of any type. */
public final class Powers {
  private Powers() {}

  /** An integer stays exact, wrapping, for as long as its exponent is whole. */
  public static Formula.Arithmetic of(DataType base, DataType exponent) {
    if (base.isFloating()) {
      return Formula.onFloatPairs(Powers::real);
    }
    if (!exponent.isFloating()) {
      return Formula.onIntegerPairs(exponent.isUnsigned() ? Powers::natural : Powers::whole);
    }
    return (operands, result) -> {
      long[] exact = operands.get(0).longs();
      double[] rounded = operands.get(0).doubles();
      double[] exponents = operands.get(1).doubles();
      for (int i = 0; i < exact.length; i++) {
        if (exponents[i] == (int) exponents[i]) {
          result.setLong(i, whole(exact[i], (int) exponents[i]));
        } else {
          result.setDouble(i, real(rounded[i], exponents[i]));
        }
      }
    };
  }

  /** Returns an integer that is about to be divided by. */
  public static long divisor(long value) {
    if (value == 0) {
      throw new InvalidInputException("integer division by zero");
    }
    return value;
  }

  /** IEEE 754 has 1 for any power of 1 and infinite ones of -1, where Java has NaN. */
  private static double real(double base, double exponent) {
    return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
  }

  private static long whole(long base, long exponent) {
    return exponent < 0 ? natural(1 / divisor(base), -exponent) : natural(base, exponent);
  }

  private static long natural(long base, long unsignedExponent) {
    long power = 1;
    for (long bit = Long.highestOneBit(unsignedExponent); bit != 0; bit >>>= 1) {
      power *= (unsignedExponent & bit) == 0 ? power : power * base;
    }
    return power;
  }
}
