package io.benday.devices.cpu.loops;

import io.benday.cpu.Span;

/** The loops of reductions and norms over one row, in scalar form. */
public class Rows {
  Rows() {}

  public float sum(float[] x, int at, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
      sum += x[at + i];
    }
    return sum;
  }

  /** Returns the sum of {@code (x - centre)^2}. */
  public float squaredDistance(float[] x, int at, float centre, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
      float distance = x[at + i] - centre;
      sum += distance * distance;
    }
    return sum;
  }

  /** Returns the largest element that is not NaN, or negative infinity. */
  public float max(float[] x, int at, int count) {
    float max = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      max = x[at + i] > max ? x[at + i] : max;
    }
    return max;
  }

  /** Returns the sum, the maximum or the minimum of at least one element. NaN spreads. */
  public final float reduce(Primitive function, float[] x, int at, int count) {
    return function == Primitive.ADD
        ? sum(x, at, count)
        : extreme(function == Primitive.MAX, x, at, count);
  }

  float extreme(boolean largest, float[] x, int at, int count) {
    float best = x[at];
    for (int i = 1; i < count; i++) {
      best = largest ? Math.max(best, x[at + i]) : Math.min(best, x[at + i]);
    }
    return best;
  }

  /** Sets {@code z = (x - centre) * factor * gain + bias}. The biases lie right after the gains. */
  public void normalise(
      float[] x, int xAt, float centre, float factor, Span gains, float[] z, int zAt, int count) {
    normaliseFrom(0, x, xAt, centre, factor, gains, z, zAt, count);
  }

  static void normaliseFrom(
      int first,
      float[] x,
      int xAt,
      float centre,
      float factor,
      Span gains,
      float[] z,
      int zAt,
      int count) {
    float[] affine = gains.array();
    for (int i = first, at = gains.offset() + first; i < count; i++, at++) {
      z[zAt + i] = (x[xAt + i] - centre) * factor * affine[at] + affine[at + count];
    }
  }

  /** Sets {@code x} to {@code x * scale + y}, and returns its {@link #max}. */
  public float scaleAndAdd(float[] x, int xAt, float scale, float[] y, int yAt, int count) {
    for (int i = 0; i < count; i++) {
      x[xAt + i] = x[xAt + i] * scale + y[yAt + i];
    }
    float max = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      max = x[xAt + i] > max ? x[xAt + i] : max;
    }
    return max;
  }
}
