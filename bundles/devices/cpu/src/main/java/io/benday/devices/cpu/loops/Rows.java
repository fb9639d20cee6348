package io.benday.devices.cpu.loops;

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

  /** Sets {@code z = (x - centre) * factor * gain}. */
  public void normalise(
      float[] x,
      int xAt,
      float centre,
      float factor,
      float[] gain,
      int gainAt,
      float[] z,
      int zAt,
      int count) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = (x[xAt + i] - centre) * factor * gain[gainAt + i];
    }
  }

  /** Sets {@code z}, which must not overlap {@code x}, to the logarithm of its softmax. */
  public final void logSoftmax(float[] x, int xAt, float[] z, int zAt, int count) {
    float max = max(x, xAt, count);
    Simd.MAPS.exp(x, xAt, max, z, zAt, count);
    float logSum = (float) StrictMath.log(sum(z, zAt, count));
    for (int i = 0; i < count; i++) {
      z[zAt + i] = x[xAt + i] - max - logSum;
    }
  }

  /** Sets {@code z} to the softmax of {@code x}, and returns the sum that it divided by. */
  public final float softmax(float[] x, int xAt, float[] z, int zAt, int count) {
    Simd.MAPS.exp(x, xAt, max(x, xAt, count), z, zAt, count);
    float sum = sum(z, zAt, count);
    Simd.MAPS.scale(z, zAt, 1 / sum, z, zAt, count);
    return sum;
  }
}
