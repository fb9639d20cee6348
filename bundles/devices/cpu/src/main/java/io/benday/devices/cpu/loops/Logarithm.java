package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Exponential.MANTISSA_BITS;

/**
 * ln x as n ln 2 + ln m, where x = 2^n * m and m is within a factor of root 2 of 1. With s = (m -
 * 1) / (m + 1), ln m is 2 atanh s, of whose series five terms reach a float's precision.
 */
final class Logarithm {
  static final int ROOT_HALF_BITS = Float.floatToIntBits((float) Math.sqrt(0.5));
  static final int MANTISSA_MASK = (1 << MANTISSA_BITS) - 1;
  static final float LN2 = (float) Math.log(2);

  /** Makes any subnormal number normal. */
  static final float LIFT = 1 << MANTISSA_BITS;

  static final float[] SERIES = {2, 2f / 3, 2f / 5, 2f / 7, 2f / 9};

  private Logarithm() {}

  static float of(float x) {
    if (!(x > 0 && x < Float.POSITIVE_INFINITY)) {
      return x == 0 ? Float.NEGATIVE_INFINITY : x > 0 ? x : Float.NaN;
    }
    boolean tiny = x < Float.MIN_NORMAL;
    int parts = Float.floatToRawIntBits(tiny ? x * LIFT : x) - ROOT_HALF_BITS;
    float m = Float.intBitsToFloat((parts & MANTISSA_MASK) + ROOT_HALF_BITS);
    int n = (parts >> MANTISSA_BITS) - (tiny ? MANTISSA_BITS : 0);
    float s = (m - 1) / (m + 1);
    return Simd.multiplyAdd((float) n, LN2, s * Simd.polynomial(s * s, SERIES));
  }
}
