package io.benday.devices.cpu.loops;

/**
 * An odd function that rises from -1 to 1, as u * P(u^2) / Q(u^2) with u = x * (linear + cubic *
 * x^2). A gated curve s gives x * (1 + s) / 2 instead, which is Gelu. The coefficients are minimax
 * fits on |u| <= limit, with a relative error under 4e-7; from there on the value is exactly 1.
 */
final class SCurve {
  private static final float[] ERF_P = {
    1.1283791f, 0.18966731f, 0.05266815f, 0.003738368f, 2.850628e-4f, 2.0664706e-6f
  };
  private static final float[] ERF_Q = {
    1, 0.5014211f, 0.11381917f, 0.014914321f, 0.0011573816f, 3.8270024e-5f
  };
  private static final float[] TANH_P = {
    1, 0.14099944f, 0.0044269282f, 4.2299038e-5f, 1.1132208e-7f, 3.683617e-11f
  };
  private static final float[] TANH_Q = {
    1, 0.47433278f, 0.02920452f, 5.0102273e-4f, 2.6062105e-6f, 2.9566078e-9f
  };
  private static final float SQRT_HALF = (float) Math.sqrt(0.5);
  private static final float SQRT_2_OVER_PI = (float) Math.sqrt(2 / Math.PI);

  static final SCurve ERF = new SCurve(ERF_P, ERF_Q, 3.9f, 1, 0, false);
  static final SCurve TANH = new SCurve(TANH_P, TANH_Q, 9, 1, 0, false);
  static final SCurve GELU = new SCurve(ERF_P, ERF_Q, 3.9f / SQRT_HALF, SQRT_HALF, 0, true);

  /** u reaches 9 where x is 5.0815. */
  static final SCurve GELU_TANH =
      new SCurve(TANH_P, TANH_Q, 5.0815f, SQRT_2_OVER_PI, 0.044715f * SQRT_2_OVER_PI, true);

  final float[] p;
  final float[] q;

  /** The x at which u reaches the end of the fit. */
  final float limit;

  final float linear;
  final float cubic;
  final boolean gated;

  private SCurve(float[] p, float[] q, float limit, float linear, float cubic, boolean gated) {
    this.p = p;
    this.q = q;
    this.limit = limit;
    this.linear = linear;
    this.cubic = cubic;
    this.gated = gated;
  }

  float at(float x) {
    float u = (cubic == 0 ? linear : Simd.multiplyAdd(x * x, cubic, linear)) * x;
    float s =
        Math.abs(x) > limit
            ? Math.signum(x)
            : u * Simd.polynomial(u * u, p) / Simd.polynomial(u * u, q);
    return gated ? Simd.multiplyAdd(0.5f * x, s, 0.5f * x) : s;
  }
}
