package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;

import io.benday.devices.cpu.loops.VectorCode.Expression;
import io.benday.devices.cpu.loops.VectorCode.Local;

/**
 * Transposes a square of as many rows as a vector has lanes, in registers. A round zips each row of
 * the upper half with its fellow in the lower; log2(lanes) such rounds make a transposition.
 *
 * <p>It always loads and stores whole vectors. Where there are fewer rows, the last is loaded
 * again; where there are fewer columns, the surplus ones are stored where the last is stored after
 * them.
 */
interface Square {
  /** The lanes that zip the first halves of two vectors, and then those for the second halves. */
  static float[] zips() {
    float[] zips = new float[2 * LANES];
    for (int lane = 0; lane < zips.length; lane++) {
      int source = lane / 2 + lane % 2 * LANES;
      zips[lane] = source;
    }
    return zips;
  }

  /**
   * Takes the number of x's last column if this square is for few columns, else of its last row.
   */
  void transpose(
      float[] zips, float[] x, int xAt, int xStride, float[] y, int yAt, int yStride, int last);

  static Square write(boolean fewColumns) {
    return VectorCode.implement(Square.class, "Square", code -> write(code, fewColumns));
  }

  private static void write(VectorCode code, boolean fewColumns) {
    Local zips = code.nextParameter();
    Local x = code.nextParameter();
    Local xAt = code.nextParameter();
    Local xStride = code.nextParameter();
    Local y = code.nextParameter();
    Local yAt = code.nextParameter();
    Local yStride = code.nextParameter();
    Local last = code.nextParameter();
    Local first = code.newReference(code.load(zips, code.constant(0)));
    Local second = code.newReference(code.load(zips, code.constant(LANES)));
    Local[] rows = new Local[LANES];
    for (int i = 0; i < LANES; i++) {
      Expression row = fewColumns ? code.constant(i) : code.least(code.constant(i), last);
      rows[i] = code.newReference(code.load(x, code.plus(xAt, code.times(xStride, row))));
    }
    for (int round = 1; round < LANES; round *= 2) {
      Local[] zipped = new Local[LANES];
      for (int i = 0; i < LANES / 2; i++) {
        zipped[2 * i] = code.newReference(code.select(first, rows[i], rows[i + LANES / 2]));
        zipped[2 * i + 1] = code.newReference(code.select(second, rows[i], rows[i + LANES / 2]));
      }
      rows = zipped;
    }
    for (int turn = 0; turn < LANES; turn++) {
      int j = fewColumns ? LANES - 1 - turn : turn;
      Expression column = fewColumns ? code.least(code.constant(j), last) : code.constant(j);
      code.store(rows[j], y, code.plus(yAt, code.times(yStride, column)));
    }
  }
}
