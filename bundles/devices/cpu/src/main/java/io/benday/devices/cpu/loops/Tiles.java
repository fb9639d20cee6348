package io.benday.devices.cpu.loops;

/**
 * The register tiles, in scalar form: they hold a block of sums in registers while they stream the
 * operands past it. Nearly all of a model's time is spent in their {@link VectorTiles vector form}.
 */
public class Tiles {
  /** The rows of a product that one tile computes. */
  public static final int ROWS = 4;

  /** The most terms that one tile sums. */
  public static final int MAX_DEPTH = 512;

  /**
   * How far apart the left operand's rows are packed. A constant lets the JIT address all four from
   * one register (94 GFLOPS against 82); the extra 16 keeps them out of each other's cache sets.
   */
  public static final int ROW_STRIDE = MAX_DEPTH + 16;

  /** How many rows of the left operand are packed at a time: a cache line, when transposed. */
  public static final int BLOCK_ROWS = 16;

  private static final int COLUMNS = 16;

  /** As many lines as stay in the L2 cache when they lie 4 KiB apart. */
  private static final int LINES_AHEAD = 64;

  Tiles() {}

  /** Returns the columns of a product that one tile computes, and so the width of a panel. */
  public int columns() {
    return COLUMNS;
  }

  /**
   * Multiplies packed rows by a panel, and leaves the tile's sums, row by row, at the start of
   * {@code scratch}.
   *
   * @param scratch also holds element (row, k) at {@code aAt + row * ROW_STRIDE + k}
   * @param b holds element (k, column) at {@code bAt + k * columns() + column}
   */
  public void multiply(int depth, float[] scratch, int aAt, float[] b, int bAt) {
    multiplyStrided(depth, scratch, aAt, ROW_STRIDE, 1, b, bAt);
  }

  /** The same, where element (row, k) is at {@code aAt + k * ROWS + row}. */
  public void multiplyTransposed(int depth, float[] scratch, int aAt, float[] b, int bAt) {
    multiplyStrided(depth, scratch, aAt, 1, ROWS, b, bAt);
  }

  private static void multiplyStrided(
      int depth, float[] scratch, int aAt, int rowStep, int depthStep, float[] b, int bAt) {
    for (int row = 0; row < ROWS; row++) {
      for (int column = 0; column < COLUMNS; column += 4) {
        float c0 = 0;
        float c1 = 0;
        float c2 = 0;
        float c3 = 0;
        for (int k = 0; k < depth; k++) {
          float a = scratch[aAt + row * rowStep + k * depthStep];
          int at = bAt + column + k * COLUMNS;
          c0 += a * b[at];
          c1 += a * b[at + 1];
          c2 += a * b[at + 2];
          c3 += a * b[at + 3];
        }
        scratch[row * COLUMNS + column] = c0;
        scratch[row * COLUMNS + column + 1] = c1;
        scratch[row * COLUMNS + column + 2] = c2;
        scratch[row * COLUMNS + column + 3] = c3;
      }
    }
  }

  /** Stores sums, whose rows are {@code stride} apart, from (row, column) of the result on. */
  public void finish(
      float[] sums, int at, int stride, TileEnd end, int row, int rows, int column, int columns) {
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        end.store(row + i, column + j, sums[at + i * stride + j]);
      }
    }
  }

  /**
   * Packs rows of a left operand whose columns are unbroken runs, for {@link #multiplyTransposed}:
   * each tile's rows interleaved, from where its first row would be packed otherwise. It has no
   * vector form: using a second, narrower species made C2 put vectors on the heap.
   */
  public final void interleave(
      float[] source, int from, int columnStride, int rows, int depth, float[] scratch, int at) {
    if (rows == BLOCK_ROWS) {
      // A cache line of the source at a time.
      for (int k = 0, line = from; k < depth; k++, line += columnStride) {
        if (k % LINES_AHEAD == 0) {
          // The next tile's sums overwrite this.
          scratch[0] = fetch(source, line, columnStride, Math.min(LINES_AHEAD, depth - k));
        }
        for (int row = 0; row < BLOCK_ROWS; row += ROWS) {
          int to = at + row * ROW_STRIDE + k * ROWS;
          scratch[to] = source[line + row];
          scratch[to + 1] = source[line + row + 1];
          scratch[to + 2] = source[line + row + 2];
          scratch[to + 3] = source[line + row + 3];
        }
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      int to = at + row / ROWS * ROWS * ROW_STRIDE + row % ROWS;
      for (int k = 0; k < depth; k++) {
        scratch[to + k * ROWS] = source[from + row + k * columnStride];
      }
    }
  }

  /**
   * Stands in for a prefetch: a loop this short has many cache misses in flight at once. The caller
   * stores the result somewhere harmless, or the JIT would drop the reads.
   */
  private static float fetch(float[] source, int from, int stride, int lines) {
    int bits = 0;
    for (int i = 0, at = from + BLOCK_ROWS - 1; i < lines; i++, at += stride) {
      bits |= Float.floatToRawIntBits(source[at]);
    }
    return bits;
  }

  /** Copies the first {@code count} panels' worth of one row into its place in each panel. */
  public void spreadOverPanels(
      float[] row, int rowAt, int count, float[] panels, int at, int panelStride) {
    for (int panel = 0; panel < count; panel++) {
      System.arraycopy(row, rowAt + panel * COLUMNS, panels, at + panel * panelStride, COLUMNS);
    }
  }

  /**
   * Convolves each channel with its own filter, for a run of pixels that see the same taps. Pixel p
   * is row {@code row + p} of the result, and its window starts at {@code xAt + p * xStep}.
   *
   * @param w holds a row of channels for each position in the window
   * @param end has no addend
   */
  public void depthwise(
      float[] x,
      int xAt,
      int xStep,
      Taps taps,
      float[] w,
      int wAt,
      TileEnd end,
      int row,
      int pixels) {
    depthwiseFrom(0, x, xAt, xStep, taps, w, wAt, end, row, pixels);
  }

  static void depthwiseFrom(
      int firstChannel,
      float[] x,
      int xAt,
      int xStep,
      Taps taps,
      float[] w,
      int wAt,
      TileEnd end,
      int row,
      int pixels) {
    int channels = end.stride;
    for (int channel = firstChannel; channel < channels; channel++) {
      for (int pixel = 0; pixel < pixels; pixel++) {
        float sum = 0;
        for (int tap = 0; tap < taps.count(); tap++) {
          sum +=
              x[xAt + pixel * xStep + taps.offset(tap) + channel]
                  * w[wAt + taps.indices[tap] * channels + channel];
        }
        end.store(row + pixel, channel, sum);
      }
    }
  }
}
