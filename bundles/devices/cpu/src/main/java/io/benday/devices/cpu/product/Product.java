package io.benday.devices.cpu.product;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.CacheLines;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.TileEnd;
import io.benday.devices.cpu.loops.Tiles;

/**
 * Computes a rectangle of a matrix product on one thread.
 *
 * <p>A block of the left operand stays in the L2 cache while each panel of the right one passes
 * down it. Each element is summed in an order that depends on the depth and the left operand's
 * layout alone, so cutting the work differently changes no bit of the result.
 */
public final class Product {
  /** Long enough that storing a tile costs little beside its sums. A panel streams from L2. */
  private static final int MAX_DEPTH = 512;

  /** Machines with narrow vectors mostly have half the L2 cache, 512 KiB. */
  private static final int MAX_BLOCK_ROWS = Simd.TILES.lanes() >= 16 ? 144 : 72;

  private static final int RIGHT_FLOATS = 96 * 1024;

  // The scratch holds a tile's sums, then the left operand's block, then the right one's.
  private static final int LEFT_AT = CacheLines.atOrAfter(Tiles.MAX_ROWS * Panels.WIDTH);

  /** The most floats at the start of a task's scratch that any product uses. */
  public static final int SCRATCH = new Product(MAX_DEPTH).rightAt + RIGHT_FLOATS;

  private final int depth;
  private final int deepestPass;
  private final int rightAt;

  /** Prepares for products that sum this many terms for each element. */
  public Product(int depth) {
    this.depth = depth;
    this.deepestPass = evenPart(depth, MAX_DEPTH, 1);
    this.rightAt = CacheLines.atOrAfter(LEFT_AT + LeftBlock.size(MAX_BLOCK_ROWS, deepestPass));
  }

  /**
   * Returns the floats that this one uses, where that many columns are packed as they are needed.
   */
  public long scratch(int columnsToPack) {
    return rightAt + Math.min(RIGHT_FLOATS, Panels.size(deepestPass, columnsToPack));
  }

  /** Returns the size, a multiple of the unit, of the fewest equal parts within a limit. */
  private static int evenPart(int length, int limit, int unit) {
    int units = Math.ceilDiv(length, unit);
    return Math.ceilDiv(units, Math.ceilDiv(units, limit / unit)) * unit;
  }

  /** Computes a rectangle, whose first column must start a panel. */
  public void multiply(
      RowSource left, RightOperand right, Target target, Rectangle area, float[] scratch) {
    // A left block is copied again for each block of columns, and shallower ones are wider.
    int passDepth =
        left instanceof Matrix matrix && !matrix.isRowMajor()
            ? evenPart(depth, MAX_DEPTH / 2, 1)
            : deepestPass;
    int blockRows = evenPart(area.rows(), MAX_BLOCK_ROWS, 2 * Tiles.MAX_ROWS);
    int blockColumns =
        right instanceof Panels
            ? area.columns()
            : evenPart(area.columns(), RIGHT_FLOATS / passDepth, Panels.WIDTH);
    for (int column = area.column(); column < area.columnEnd(); column += blockColumns) {
      int columns = Math.min(blockColumns, area.columnEnd() - column);
      for (int k = 0; k < depth; k += passDepth) {
        int terms = Math.min(passDepth, depth - k);
        boolean last = k + terms == depth;
        Panels panels =
            right.block(new Rectangle(k, terms, column, columns), new Span(scratch, rightAt));
        TileEnd end = target.end(k == 0, last);
        for (int row = area.row(); row < area.rowEnd(); row += blockRows) {
          int rows = Math.min(blockRows, area.rowEnd() - row);
          LeftBlock block =
              LeftBlock.of(left, new Rectangle(row, rows, k, terms), new Span(scratch, LEFT_AT));
          sweep(block, panels, terms, end, new Rectangle(row, rows, column, columns), scratch);
          if (last) {
            target.applyCurve(row, rows, column, columns);
          }
        }
      }
    }
  }

  private static void sweep(
      LeftBlock a, Panels panels, int terms, TileEnd end, Rectangle area, float[] scratch) {
    Tiles tiles = Simd.TILES;
    float[] b = panels.data().array();
    for (int j = 0; j < area.columns(); j += Panels.WIDTH) {
      int bAt = panels.data().offset() + j * panels.depth();
      int column = area.column() + j;
      int columns = Math.min(Panels.WIDTH, area.columns() - j);
      int vectors = Math.ceilDiv(columns, tiles.lanes());
      for (int i = 0; i < area.rows(); ) {
        int height = tiles.height(vectors, area.rows() - i);
        int rows = Math.min(height, area.rows() - i);
        var tile = tiles.get(height, vectors, a.interleaved(), terms);
        if (rows == height && columns == vectors * tiles.lanes()) {
          tile.multiply(
              terms,
              a.data().array(),
              a.indexOf(i),
              a.stride(),
              b,
              bAt,
              end,
              area.row() + i,
              column);
        } else {
          // A tile that hangs over the edge is computed whole, and only its real part is kept.
          TileEnd aside = TileEnd.bare(scratch, Panels.WIDTH);
          tile.multiply(terms, a.data().array(), a.indexOf(i), a.stride(), b, bAt, aside, 0, 0);
          tiles.finish(scratch, 0, Panels.WIDTH, end, area.row() + i, rows, column, columns);
        }
        i += rows;
      }
    }
  }
}
