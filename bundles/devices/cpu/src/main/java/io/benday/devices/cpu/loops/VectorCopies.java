package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.MASKS;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The copies in vector form. */
final class VectorCopies extends Copies {
  private VectorCopies() {}

  static Copies create() {
    return new VectorCopies();
  }

  @Override
  public void runs(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int runs, int length) {
    if (length > 4 * LANES || (length < LANES && !MASKS)) {
      super.runs(x, xAt, xStep, y, yAt, yStep, runs, length);
    } else if (length > 2 * LANES) {
      fourVectorRuns(x, xAt, xStep, y, yAt, yStep, runs, length);
    } else if (length >= LANES) {
      twoVectorRuns(x, xAt, xStep, y, yAt, yStep, runs, length);
    } else {
      shortRuns(x, xAt, xStep, y, yAt, yStep, runs, length);
    }
  }

  /** Copies from both ends. What overlaps in the middle costs less than a loop would. */
  private static void fourVectorRuns(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int runs, int length) {
    int last = length - LANES;
    for (int run = 0, from = xAt, to = yAt; run < runs; run++, from += xStep, to += yStep) {
      FloatVector.fromArray(SPECIES, x, from).intoArray(y, to);
      FloatVector.fromArray(SPECIES, x, from + LANES).intoArray(y, to + LANES);
      FloatVector.fromArray(SPECIES, x, from + last - LANES).intoArray(y, to + last - LANES);
      FloatVector.fromArray(SPECIES, x, from + last).intoArray(y, to + last);
    }
  }

  private static void twoVectorRuns(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int runs, int length) {
    int last = length - LANES;
    for (int run = 0, from = xAt, to = yAt; run < runs; run++, from += xStep, to += yStep) {
      FloatVector.fromArray(SPECIES, x, from).intoArray(y, to);
      FloatVector.fromArray(SPECIES, x, from + last).intoArray(y, to + last);
    }
  }

  private static void shortRuns(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int runs, int length) {
    VectorMask<Float> part = SPECIES.indexInRange(0, length);
    for (int run = 0, from = xAt, to = yAt; run < runs; run++, from += xStep, to += yStep) {
      FloatVector.fromArray(SPECIES, x, from, part).intoArray(y, to, part);
    }
  }

  @Override
  public void transpose(
      float[] x, int xAt, int xStride, float[] y, int yAt, int yStride, int rows, int columns) {
    if (!MASKS || rows < LANES || columns < LANES) {
      super.transpose(x, xAt, xStride, y, yAt, yStride, rows, columns);
      return;
    }
    // The last square each way overlaps the one before it.
    for (int top = 0; top < rows; top += LANES) {
      int i = Math.min(top, rows - LANES);
      for (int left = 0; left < columns; left += LANES) {
        int j = Math.min(left, columns - LANES);
        Square.transpose(x, xAt + i * xStride + j, xStride, y, yAt + j * yStride + i, yStride);
      }
    }
  }
}
