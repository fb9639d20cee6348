package io.benday.ops.elementwise;

/** The functions that {@link StrictMath} lacks, good to a few units in a double's last place. */
final class SpecialFunctions {
  static final double ROOT_PI = Math.sqrt(Math.PI);

  /** Below this erf's series converges sooner, and above it erfc's continued fraction does. */
  private static final double SERIES_LIMIT = 2;

  /** Beyond this, x^2 + 1 and x^2 - 1 round to x^2, which may overflow. */
  private static final double HUGE = 0x1p28;

  private SpecialFunctions() {}

  static double asinh(double x) {
    double size = Math.abs(x);
    return Math.copySign(
        size > HUGE
            ? logOfTwice(size)
            : StrictMath.log1p(size + x * x / (1 + Math.sqrt(1 + x * x))),
        x);
  }

  static double acosh(double x) {
    return x > HUGE ? logOfTwice(x) : StrictMath.log1p(x - 1 + Math.sqrt(x - 1) * Math.sqrt(x + 1));
  }

  private static double logOfTwice(double x) {
    return StrictMath.log(x) + StrictMath.log(2);
  }

  static double erf(double x) {
    return Math.abs(x) < SERIES_LIMIT
        ? erfBySeries(x)
        : Math.copySign(1 - erfcByFraction(Math.abs(x)), x);
  }

  /** Returns 1 - erf(x), without cancellation where that is tiny. */
  static double erfc(double x) {
    return x < SERIES_LIMIT ? 1 - erf(x) : erfcByFraction(x);
  }

  static double sigmoid(double x) {
    return 1 / (1 + StrictMath.exp(-x));
  }

  /** Returns ln(1 + e^x), without overflow. */
  static double softplus(double x) {
    return Math.max(x, 0) + StrictMath.log1p(StrictMath.exp(-Math.abs(x)));
  }

  /** Sums x + 2x^3 / 3 + 4x^5 / 15 + ..., whose terms have one sign and so never cancel. */
  private static double erfBySeries(double x) {
    double term = x;
    double sum = x;
    for (int odd = 3; Math.abs(term) > 0x1p-56 * Math.abs(sum); odd += 2) {
      term *= 2 * x * x / odd;
      sum += term;
    }
    return 2 / ROOT_PI * StrictMath.exp(-x * x) * sum;
  }

  /** Evaluates x + (1/2) / (x + (2/2) / (x + (3/2) / ...)) from the inside out. */
  private static double erfcByFraction(double x) {
    double fraction = x;
    for (int level = 10 + (int) (200 / (x * x)); level > 0; level--) {
      fraction = x + 0.5 * level / fraction;
    }
    return StrictMath.exp(-x * x) / (ROOT_PI * fraction);
  }
}
