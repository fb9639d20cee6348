package io.benday.devices.cpu.loops;

/**
 * Element-wise loops over runs of floats, in scalar form. They also finish what is left after a
 * {@link VectorMaps vector loop}'s last whole vector. A result may overwrite an operand exactly.
 */
public class Maps {
  Maps() {}

  /** Sets {@code z = function(x, y)}. For a function of one argument, pass it twice. */
  public void map(
      Primitive function, float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = function.apply(x[xAt + i], y[yAt + i]);
    }
  }

  /** Sets {@code z = flag != 0 ? x : y}. */
  public void select(
      float[] flag,
      int flagAt,
      float[] x,
      int xAt,
      float[] y,
      int yAt,
      float[] z,
      int zAt,
      int count) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = flag[flagAt + i] != 0 ? x[xAt + i] : y[yAt + i];
    }
  }

  /** Adds {@code x * y} to {@code z}. */
  public void addProduct(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] += x[xAt + i] * y[yAt + i];
    }
  }

  /** Sets {@code z = x + term}. */
  public void shift(float[] x, int xAt, float term, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = x[xAt + i] + term;
    }
  }

  /** Sets {@code z = x * factor}. */
  public void scale(float[] x, int xAt, float factor, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = x[xAt + i] * factor;
    }
  }
}
