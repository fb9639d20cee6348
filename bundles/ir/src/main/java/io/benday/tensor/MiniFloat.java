package io.benday.tensor;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A floating-point format of at most eight bits. It has so few values that a table decodes them.
 * Each but {@link #E8M0} is a sign, an exponent and a mantissa, with subnormals; they differ in
 * which codes they give up for NaN and infinity.
 */
enum MiniFloat {
  E4M3FN(4, 3, 7, Specials.LAST_IS_NAN),
  E4M3FNUZ(4, 3, 8, Specials.NEGATIVE_ZERO_IS_NAN),
  E5M2(5, 2, 15, Specials.IEEE),
  E5M2FNUZ(5, 2, 16, Specials.NEGATIVE_ZERO_IS_NAN),
  E2M1(2, 1, 1, Specials.NONE),
  E8M0(8, 0, 127, Specials.POWERS_OF_TWO);

  private enum Specials {
    IEEE,
    LAST_IS_NAN,
    NEGATIVE_ZERO_IS_NAN,
    NONE,
    POWERS_OF_TWO
  }

  private final int mantissaBits;
  private final int bias;
  private final Specials specials;
  private final int signBit;
  private final int largestCode;

  @SuppressWarnings("ImmutableEnumChecker") // It is never written after construction.
  private final double[] values = new double[256];

  MiniFloat(int exponentBits, int mantissaBits, int bias, Specials specials) {
    this.mantissaBits = mantissaBits;
    this.bias = bias;
    this.specials = specials;
    this.signBit = 1 << (exponentBits + mantissaBits);
    this.largestCode =
        switch (specials) {
          case IEEE -> signBit - 1 - (1 << mantissaBits);
          case LAST_IS_NAN, POWERS_OF_TWO -> signBit - 2;
          case NEGATIVE_ZERO_IS_NAN, NONE -> signBit - 1;
        };
    IntToDoubleFunction decoder =
        specials == Specials.POWERS_OF_TWO ? this::powerOfTwo : this::signedValue;
    Arrays.setAll(values, decoder);
  }

  static MiniFloat of(DataType type) {
    return switch (type) {
      case FLOAT8E4M3FN -> E4M3FN;
      case FLOAT8E4M3FNUZ -> E4M3FNUZ;
      case FLOAT8E5M2 -> E5M2;
      case FLOAT8E5M2FNUZ -> E5M2FNUZ;
      case FLOAT8E8M0 -> E8M0;
      case FLOAT4E2M1 -> E2M1;
      default -> throw new IllegalArgumentException(type + " is not a float of 8 bits or fewer");
    };
  }

  double largest() {
    return values[largestCode];
  }

  double decode(byte code) {
    return values[Byte.toUnsignedInt(code)];
  }

  /** Rounds to nearest. What is too large becomes infinity, or NaN, or else the largest value. */
  byte encode(double value) {
    if (specials == Specials.POWERS_OF_TWO) {
      int code = Math.getExponent(value * (4.0 / 3)) + bias;
      return (byte) (value > 0 && code >= 0 && code <= largestCode ? code : largestCode + 1);
    }
    int sign = Double.doubleToRawLongBits(value) < 0 ? signBit : 0;
    boolean isNaN = Double.isNaN(value);
    int code = Double.isFinite(value) ? nearestCode(Math.abs(value)) : largestCode + 1;
    return (byte)
        switch (specials) {
          case IEEE -> sign | (isNaN ? signBit - 2 : Math.min(code, largestCode + 1));
          case NEGATIVE_ZERO_IS_NAN -> code > largestCode ? signBit : code == 0 ? 0 : sign | code;
          case NONE -> isNaN ? signBit : sign | Math.min(code, largestCode);
          case LAST_IS_NAN, POWERS_OF_TWO -> sign | Math.min(code, largestCode + 1);
        };
  }

  /** Codes rise with magnitude, so a mantissa that rounds up carries into the exponent. */
  private int nearestCode(double magnitude) {
    int exponent = Math.max(Math.getExponent(magnitude), 1 - bias);
    int steps = (int) Math.rint(Math.scalb(magnitude, mantissaBits - exponent));
    return ((exponent + bias - 1) << mantissaBits) + steps;
  }

  private double powerOfTwo(int code) {
    return code > largestCode ? Double.NaN : Math.scalb(1.0, code - bias);
  }

  private double signedValue(int code) {
    int unsigned = code & (signBit - 1);
    double sign = (code & signBit) == 0 ? 1 : -1;
    if (specials == Specials.IEEE && unsigned == largestCode + 1) {
      return sign * Double.POSITIVE_INFINITY;
    }
    if (unsigned > largestCode || (specials == Specials.NEGATIVE_ZERO_IS_NAN && code == signBit)) {
      return Double.NaN;
    }
    int exponent = Math.max(unsigned >> mantissaBits, 1);
    int steps = unsigned - ((exponent - 1) << mantissaBits);
    return sign * Math.scalb((double) steps, exponent - bias - mantissaBits);
  }
}
