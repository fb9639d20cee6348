package io.benday.devices.cpu.product;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;

/**
 * A product's right operand, cut into panels as wide as a tile. Each panel holds its rows one after
 * another, so that a tile reads it straight through. The last panel may have unused columns.
 *
 * @param depth the rows in each panel
 */
public record Panels(Span data, int depth) implements RightOperand {
  public static final int WIDTH = Simd.TILES.columns();

  /** Few enough rows at a time that the hardware's prefetcher can follow each of them. */
  private static final int BAND = 16;

  /** Returns the floats that a packed matrix takes. */
  public static long size(int depth, int columns) {
    return (long) Math.ceilDiv(columns, WIDTH) * WIDTH * depth;
  }

  /** Returns where element (k, column) lies in the array. */
  public int indexOf(int k, int column) {
    return data.offset() + (column / WIDTH * depth + k) * WIDTH + column % WIDTH;
  }

  /** Returns the panels whose element (0, 0) is this one's (k, column), which starts a panel. */
  public Panels from(int k, int column) {
    return new Panels(new Span(data.array(), indexOf(k, column)), depth);
  }

  /** Fills these panels from an area of the source. */
  public void pack(RowSource source, Rectangle area) {
    int band = source.isRowMajor() ? BAND : area.rows();
    for (int k = 0; k < area.rows(); k += band) {
      int rows = Math.min(band, area.rows() - k);
      for (int j = 0; j < area.columns(); j += WIDTH) {
        int columns = Math.min(WIDTH, area.columns() - j);
        source.copy(
            new Rectangle(area.row() + k, rows, area.column() + j, columns),
            new Span(data.array(), indexOf(k, j)),
            WIDTH);
      }
    }
  }

  @Override
  public Panels block(Rectangle area, Span scratch) {
    return from(area.row(), area.column());
  }
}
