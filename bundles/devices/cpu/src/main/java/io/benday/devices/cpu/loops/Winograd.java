package io.benday.devices.cpu.loops;

/**
 * The one-dimensional transforms of Winograd's F(4, 3), which gets four outputs of a three-tap
 * filter from six products by interpolating at 0, 1, -1, 2, -2 and infinity. Each works on runs of
 * {@code count} floats, {@code step} apart, in scalar form.
 */
public class Winograd {
  public static final int INPUTS = 6;
  public static final int OUTPUTS = 4;
  public static final int TAPS = 3;

  Winograd() {}

  /** Turns three taps into six factors. */
  public void transformFilter(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    for (int i = 0; i < count; i++) {
      float g0 = x[xAt + i];
      float g1 = x[xAt + xStep + i];
      float g2 = x[xAt + 2 * xStep + i];
      float even = g0 * (1f / 24) + g2 * (1f / 6);
      y[yAt + i] = g0 * 0.25f;
      y[yAt + yStep + i] = (g0 + g2 + g1) * (-1f / 6);
      y[yAt + 2 * yStep + i] = (g0 + g2 - g1) * (-1f / 6);
      y[yAt + 3 * yStep + i] = even + g1 * (1f / 12);
      y[yAt + 4 * yStep + i] = even - g1 * (1f / 12);
      y[yAt + 5 * yStep + i] = g2;
    }
  }

  /** Turns six inputs into six factors. */
  public void transformInput(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    for (int i = 0; i < count; i++) {
      float d1 = x[xAt + xStep + i];
      float d2 = x[xAt + 2 * xStep + i];
      float d3 = x[xAt + 3 * xStep + i];
      float d4 = x[xAt + 4 * xStep + i];
      y[yAt + i] = 4 * x[xAt + i] - 5 * d2 + d4;
      y[yAt + yStep + i] = (d4 - 4 * d2) + (d3 - 4 * d1);
      y[yAt + 2 * yStep + i] = (d4 - 4 * d2) - (d3 - 4 * d1);
      y[yAt + 3 * yStep + i] = (d4 - d2) + 2 * (d3 - d1);
      y[yAt + 4 * yStep + i] = (d4 - d2) - 2 * (d3 - d1);
      y[yAt + 5 * yStep + i] = 4 * d1 - 5 * d3 + x[xAt + 5 * xStep + i];
    }
  }

  /** Turns six products into four outputs. */
  public void transformOutput(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    for (int i = 0; i < count; i++) {
      float m1 = x[xAt + xStep + i];
      float m2 = x[xAt + 2 * xStep + i];
      float m3 = x[xAt + 3 * xStep + i];
      float m4 = x[xAt + 4 * xStep + i];
      y[yAt + i] = x[xAt + i] + (m1 + m2) + (m3 + m4);
      y[yAt + yStep + i] = (m1 - m2) + 2 * (m3 - m4);
      y[yAt + 2 * yStep + i] = (m1 + m2) + 4 * (m3 + m4);
      y[yAt + 3 * yStep + i] = (m1 - m2) + 8 * (m3 - m4) + x[xAt + 5 * xStep + i];
    }
  }
}
