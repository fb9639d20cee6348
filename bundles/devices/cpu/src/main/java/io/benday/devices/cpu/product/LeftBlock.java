package io.benday.devices.cpu.product;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Tile;
import io.benday.devices.cpu.loops.Tiles;

/**
 * Some rows of a left operand, as tiles read them: where they lie if they are unbroken runs, and
 * else from a copy. A tile may hang over the last row, so there is always memory behind that.
 *
 * @param stride how far apart rows start; for interleaved rows, groups of them
 */
record LeftBlock(Span data, int stride, boolean interleaved) {
  /** Keeps copied rows out of each other's cache sets. */
  private static final int GAP = 16;

  /** Few enough columns at a time that their cache lines last while each group takes its part. */
  private static final int BAND = 8;

  /** Returns the floats that a copy may take. */
  static int size(int rows, int depth) {
    return (rows + Tile.GROUP) * (depth + GAP);
  }

  static LeftBlock of(RowSource source, Rectangle area, Span scratch) {
    if (source instanceof Matrix matrix) {
      if (!matrix.isRowMajor()) {
        return interleave(matrix, area, scratch);
      }
      int at = matrix.indexOf(area.row(), area.column());
      long beyond = at + (long) (area.rows() + Tiles.MAX_ROWS) * matrix.rowStride();
      if (beyond >= 0 && beyond + area.columns() <= matrix.data().array().length) {
        return new LeftBlock(new Span(matrix.data().array(), at), matrix.rowStride(), false);
      }
    }
    int stride = area.columns() + GAP - area.columns() % GAP;
    source.copy(area, scratch, stride);
    return new LeftBlock(scratch, stride, false);
  }

  private static LeftBlock interleave(Matrix source, Rectangle area, Span scratch) {
    int depth = area.columns();
    int groupSize = Tile.GROUP * (depth + GAP / 2);
    for (int k = 0; k < depth; k += BAND) {
      for (int row = 0; row < area.rows(); row += Tile.GROUP) {
        Simd.COPIES.runs(
            source.data().array(),
            source.indexOf(area.row() + row, area.column() + k),
            source.columnStride(),
            scratch.array(),
            scratch.offset() + row / Tile.GROUP * groupSize + k * Tile.GROUP,
            Tile.GROUP,
            Math.min(BAND, depth - k),
            Math.min(Tile.GROUP, area.rows() - row));
      }
    }
    return new LeftBlock(scratch, groupSize, true);
  }

  int indexOf(int row) {
    return data.offset()
        + (interleaved ? row / Tile.GROUP * stride + row % Tile.GROUP : row * stride);
  }
}
