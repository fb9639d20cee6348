package io.benday.devices.cpu.loops;

/** The copies that rearrange operands, in scalar form. Source and target never overlap. */
public class Copies {
  /** Below this, a plain loop beats the call to {@code arraycopy}. */
  private static final int SHORT_RUN = 8;

  /** How many columns are transposed at a time, so that the lines written stay in the L1 cache. */
  private static final int STRIP = 64;

  private static final float[] ZEROS = new float[1024];

  Copies() {}

  /** Copies runs of {@code length} floats, which lie a step apart on each side. */
  public void runs(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int runs, int length) {
    if (length >= SHORT_RUN) {
      for (int run = 0; run < runs; run++) {
        System.arraycopy(x, xAt + run * xStep, y, yAt + run * yStep, length);
      }
      return;
    }
    for (int i = 0; i < length; i++) {
      for (int run = 0; run < runs; run++) {
        y[yAt + i + run * yStep] = x[xAt + i + run * xStep];
      }
    }
  }

  /** Sets runs of {@code length} floats, which lie a step apart, to zero. */
  public final void clear(float[] y, int yAt, int yStep, int runs, int length) {
    for (int done = 0; done < length; done += ZEROS.length) {
      runs(ZEROS, 0, 0, y, yAt + done, yStep, runs, Math.min(ZEROS.length, length - done));
    }
  }

  /** Sets y's element (j, i) to x's (i, j), where x has that many rows and columns. */
  public void transpose(
      float[] x, int xAt, int xStride, float[] y, int yAt, int yStride, int rows, int columns) {
    if ((columns == 1 && xStride == 1) || (rows == 1 && yStride == 1)) {
      System.arraycopy(x, xAt, y, yAt, rows * columns);
      return;
    }
    for (int left = 0; left < columns; left += STRIP) {
      int count = Math.min(STRIP, columns - left);
      int from = xAt + left;
      int to = yAt + left * yStride;
      int i = 0;
      for (; i + 4 <= rows; i += 4) {
        fourRows(x, from + i * xStride, xStride, y, to + i, yStride, count);
      }
      for (; i < rows; i++) {
        for (int j = 0; j < count; j++) {
          y[to + i + j * yStride] = x[from + i * xStride + j];
        }
      }
    }
  }

  /** Four at a time, since they share the cache lines that they are written to. */
  private static void fourRows(
      float[] x, int xAt, int xStride, float[] y, int yAt, int yStride, int count) {
    for (int j = 0, to = yAt; j < count; j++, to += yStride) {
      y[to] = x[xAt + j];
      y[to + 1] = x[xAt + xStride + j];
      y[to + 2] = x[xAt + 2 * xStride + j];
      y[to + 3] = x[xAt + 3 * xStride + j];
    }
  }
}
