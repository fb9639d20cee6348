package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Simd.multiplyAdd;

/**
 * e^x as 2^n * e^r, where n is the integer nearest x / ln 2 and a polynomial gives e^r. The
 * relative error is under 3e-7. Results below 2e-38 become 0, since subnormals slow many CPUs down.
 * The JDK's own vector exp is not used: it rounds differently before and after it is compiled.
 */
final class Exponential {
  static final float LOWEST = -87.3f;
  static final float HIGHEST = 89f;
  static final float LOG2_E = 1.442695f;

  /** ln 2 in two parts, the first short enough that its product with n is exact. */
  static final float LN2_HIGH = 0.69314575f;

  static final float LN2_LOW = 1.4286068e-6f;

  /** Adding this rounds to an integer, and leaves n + 126, the exponent of 2^(n-1), in low bits. */
  static final float ROUNDER = 0x1.8p23f + 126;

  static final int MANTISSA_BITS = 23;

  /** From the constant term up. The last five are a least-squares fit on |r| <= ln 2 / 2. */
  static final float[] SERIES = {
    1, 1, 0.49999988f, 0.16666518f, 0.041669533f, 0.008368922f, 0.0013751409f
  };

  private Exponential() {}

  static float of(float x) {
    float bounded = x < LOWEST ? LOWEST : x > HIGHEST ? HIGHEST : x;
    float rounded = multiplyAdd(bounded, LOG2_E, ROUNDER);
    float n = rounded - ROUNDER;
    float r = multiplyAdd(n, -LN2_LOW, multiplyAdd(n, -LN2_HIGH, bounded));
    float p = Simd.polynomial(r, SERIES);
    return (p + p) * Float.intBitsToFloat(Float.floatToRawIntBits(rounded) << MANTISSA_BITS);
  }
}
