package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;

import io.benday.devices.cpu.loops.VectorCode.Local;

/**
 * Transposes a square of as many rows as a vector has lanes, in registers. A round zips each row of
 * the upper half with its fellow in the lower; log2(lanes) such rounds make a transposition.
 */
final class Square {
  /** The written form. */
  interface Code {
    void run(float[] zips, float[] x, int xAt, int xStride, float[] y, int yAt, int yStride);
  }

  /** The lanes that zip the first halves of two vectors, and then those for the second halves. */
  private static final float[] ZIPS = zips();

  private static final Code CODE = VectorCode.implement(Code.class, "SquareCode", Square::write);

  private Square() {}

  static void transpose(float[] x, int xAt, int xStride, float[] y, int yAt, int yStride) {
    CODE.run(ZIPS, x, xAt, xStride, y, yAt, yStride);
  }

  private static float[] zips() {
    float[] zips = new float[2 * LANES];
    for (int lane = 0; lane < zips.length; lane++) {
      int source = lane / 2 + lane % 2 * LANES;
      zips[lane] = source;
    }
    return zips;
  }

  private static void write(VectorCode code) {
    Local zips = code.nextParameter();
    Local x = code.nextParameter();
    Local xAt = code.nextParameter();
    Local xStride = code.nextParameter();
    Local y = code.nextParameter();
    Local yAt = code.nextParameter();
    Local yStride = code.nextParameter();
    Local first = code.newReference(code.load(zips, code.constant(0)));
    Local second = code.newReference(code.load(zips, code.constant(LANES)));
    Local[] rows = new Local[LANES];
    for (int i = 0; i < LANES; i++) {
      rows[i] = code.newReference(code.load(x, code.plus(xAt, code.times(xStride, i))));
    }
    for (int round = 1; round < LANES; round *= 2) {
      Local[] zipped = new Local[LANES];
      for (int i = 0; i < LANES / 2; i++) {
        zipped[2 * i] = code.newReference(code.select(first, rows[i], rows[i + LANES / 2]));
        zipped[2 * i + 1] = code.newReference(code.select(second, rows[i], rows[i + LANES / 2]));
      }
      rows = zipped;
    }
    for (int i = 0; i < LANES; i++) {
      code.store(rows[i], y, code.plus(yAt, code.times(yStride, i)));
    }
  }
}
