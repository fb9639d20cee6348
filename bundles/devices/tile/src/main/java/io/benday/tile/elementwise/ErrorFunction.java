package io.benday.tile.elementwise;

import java.util.stream.IntStream;

/** The error function and its complement, to about 15 digits. */
public final class ErrorFunction {
  /** Below this the trapezoid rule's terms cancel, and Taylor's series is short. */
  private static final double SMALL = 0.5;

  private static final int TERMS = 13;

  /** The trapezoid rule is out by about exp(-(pi / STEP)^2). */
  private static final double STEP = 0.5;

  private static final double[] WEIGHTS =
      IntStream.range(0, TERMS).mapToDouble(n -> Math.exp(-n * n * STEP * STEP)).toArray();

  private ErrorFunction() {}

  public static double erf(double x) {
    if (!(Math.abs(x) < SMALL)) {
      return Math.copySign(1 - tail(Math.abs(x)), x);
    }
    double power = x;
    double sum = x;
    for (int n = 1; n < TERMS; n++) {
      power *= -x * x / n;
      sum += power / (2 * n + 1);
    }
    return 2 / Math.sqrt(Math.PI) * sum;
  }

  public static double erfc(double x) {
    return x < SMALL ? 1 - erf(x) : tail(x);
  }

  /** Integrates exp(-t^2) / (t^2 + x^2) by the trapezoid rule, less the residue at its pole. */
  private static double tail(double x) {
    double bell = Math.exp(-x * x);
    if (bell == 0) {
      return 0;
    }
    double sum = 0.5 / (x * x);
    for (int n = 1; n < TERMS; n++) {
      sum += WEIGHTS[n] / (n * n * STEP * STEP + x * x);
    }
    double residue = x < Math.PI / STEP ? 2 / Math.expm1(2 * Math.PI * x / STEP) : 0;
    return 2 * x * STEP / Math.PI * bell * sum - residue;
  }
}
