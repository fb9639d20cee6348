package io.benday.devices.cpu.product;

import static io.benday.devices.cpu.loops.Tiles.BLOCK_ROWS;
import static io.benday.devices.cpu.loops.Tiles.MAX_DEPTH;
import static io.benday.devices.cpu.loops.Tiles.ROWS;
import static io.benday.devices.cpu.loops.Tiles.ROW_STRIDE;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.TileEnd;

/**
 * Computes a rectangle of a matrix product on one thread.
 *
 * <p>A block of the right operand stays in the L2 cache. The left operand passes it a few rows at a
 * time, each copied once to a buffer that the tiles read. Each element is summed in an order that
 * depends on the depth alone, so cutting the work differently changes no bit of the result.
 */
public final class Product {
  /** Half of a small L2 cache. Speed is level from 32 Ki to 150 Ki floats on 512 KiB of L2. */
  private static final int BLOCK_FLOATS = 64 * 1024;

  private static final int MAX_BLOCK_COLUMNS = 1024;

  // The scratch holds a tile's sums, then the left operand's rows, then the right one's block.
  private static final int ROWS_AT = ROWS * Panels.WIDTH;
  private static final int BLOCK_AT = ROWS_AT + BLOCK_ROWS * ROW_STRIDE;

  /** The floats at the start of a task's scratch that a product uses. */
  public static final int SCRATCH = BLOCK_AT + BLOCK_FLOATS + MAX_BLOCK_COLUMNS;

  private final int depth;
  private final int passDepth;

  /** Prepares for products that sum this many terms for each element. */
  public Product(int depth) {
    this.depth = depth;
    this.passDepth = Math.ceilDiv(depth, Math.ceilDiv(depth, MAX_DEPTH));
  }

  /** Returns how many columns of the right operand are worked on at a time. */
  int blockColumns() {
    return Math.min(MAX_BLOCK_COLUMNS, BLOCK_FLOATS / passDepth) / Panels.WIDTH * Panels.WIDTH;
  }

  /** Computes a rectangle, whose first column must start a panel. */
  public void multiply(
      RowSource left, RightOperand right, Target target, Rectangle area, float[] scratch) {
    Span blockScratch = new Span(scratch, BLOCK_AT);
    int step = blockColumns();
    for (int column = area.column(); column < area.columnEnd(); column += step) {
      int columns = Math.min(step, area.columnEnd() - column);
      for (int k = 0; k < depth; k += passDepth) {
        int terms = Math.min(passDepth, depth - k);
        boolean last = k + terms == depth;
        Panels panels = right.block(k, terms, column, columns, blockScratch);
        TileEnd end = target.end(k == 0, last);
        for (int row = area.row(); row < area.rowEnd(); row += BLOCK_ROWS) {
          int rows = Math.min(BLOCK_ROWS, area.rowEnd() - row);
          boolean transposed = packLeft(left, row, rows, k, terms, scratch);
          sweep(scratch, transposed, terms, panels, end, row, rows, column, columns);
          if (last) {
            target.applyCurve(row, rows, column, columns);
          }
        }
      }
    }
  }

  /** Returns whether it packed column by column, as it does where that is how the data lies. */
  private static boolean packLeft(
      RowSource left, int row, int rows, int k, int terms, float[] scratch) {
    if (left instanceof Matrix matrix && matrix.isColumnMajor()) {
      Simd.TILES.interleave(
          matrix.data().array(),
          matrix.indexOf(row, k),
          matrix.columnStride(),
          rows,
          terms,
          scratch,
          ROWS_AT);
      return true;
    }
    for (int i = 0; i < rows; i++) {
      left.copyRow(row + i, k, terms, scratch, ROWS_AT + i * ROW_STRIDE);
    }
    return false;
  }

  /** Runs the packed rows past every panel of the block. */
  private static void sweep(
      float[] scratch,
      boolean transposed,
      int terms,
      Panels panels,
      TileEnd end,
      int row,
      int rows,
      int column,
      int columns) {
    float[] b = panels.data().array();
    for (int i = 0; i < rows; i += ROWS) {
      for (int j = 0; j < columns; j += Panels.WIDTH) {
        int bAt = panels.data().offset() + j * panels.depth();
        if (transposed) {
          Simd.TILES.multiplyTransposed(terms, scratch, ROWS_AT + i * ROW_STRIDE, b, bAt);
        } else {
          Simd.TILES.multiply(terms, scratch, ROWS_AT + i * ROW_STRIDE, b, bAt);
        }
        // A tile that hangs over the edge is computed whole, and only its real part is kept.
        Simd.TILES.finish(
            scratch,
            0,
            Panels.WIDTH,
            end,
            row + i,
            Math.min(ROWS, rows - i),
            column + j,
            Math.min(Panels.WIDTH, columns - j));
      }
    }
  }
}
