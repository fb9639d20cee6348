package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.MASKS;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The copies in vector form. */
final class VectorCopies extends Copies {
  /** With fewer rows or columns than this, too little of a square is used to beat scalar code. */
  private static final int NARROWEST = 6;

  private static final float[] ZIPS = Square.zips();
  static final Tiered<Square> ANY_ROWS = square(false);
  static final Tiered<Square> FEW_COLUMNS = square(true);

  private VectorCopies() {}

  private static Tiered<Square> square(boolean fewColumns) {
    float[] data = new float[LANES * LANES];
    return new Tiered<>(
        () -> Square.write(fewColumns),
        (square, turn) -> square.transpose(ZIPS, data, 0, LANES, data, 0, LANES, turn % LANES));
  }

  static Copies create() {
    return new VectorCopies();
  }

  @Override
  public void runs(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int runs, int length) {
    if (length >= 4 * LANES || (length < LANES && !MASKS)) {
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
    boolean fewColumns = columns < LANES;
    Square square =
        MASKS && Math.min(rows, columns) >= NARROWEST && Math.max(rows, columns) >= LANES
            ? (fewColumns ? FEW_COLUMNS : ANY_ROWS).find((long) rows * columns)
            : null;
    // A square reads whole vectors from short rows, so the array must go on beyond them.
    boolean overruns =
        fewColumns && (xStride < 0 || xAt + (rows - 1L) * xStride + LANES > x.length);
    if (square == null || overruns || (rows < LANES && yStride != rows)) {
      super.transpose(x, xAt, xStride, y, yAt, yStride, rows, columns);
    } else if (rows < LANES) {
      // Each store spills into the next rows, which come after it. The last ones must not spill.
      int safe = columns - Math.ceilDiv(LANES, rows) + 1;
      int done = safe < LANES ? 0 : safe;
      for (int left = 0; left < done; left += LANES) {
        int j = Math.min(left, done - LANES);
        square.transpose(ZIPS, x, xAt + j, xStride, y, yAt + j * yStride, yStride, rows - 1);
      }
      super.transpose(
          x, xAt + done, xStride, y, yAt + done * yStride, yStride, rows, columns - done);
    } else {
      // The last square each way overlaps the one before it.
      int last = Math.min(columns, LANES) - 1;
      for (int top = 0; top < rows; top += LANES) {
        int i = Math.min(top, rows - LANES);
        for (int left = 0; left < columns; left += LANES) {
          int j = Math.min(left, columns - 1 - last);
          square.transpose(
              ZIPS, x, xAt + i * xStride + j, xStride, y, yAt + j * yStride + i, yStride, last);
        }
      }
    }
  }
}
