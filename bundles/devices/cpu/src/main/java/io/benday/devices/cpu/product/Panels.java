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

  /** Returns the floats that a packed matrix takes. */
  public static long size(int depth, int columns) {
    return (long) Math.ceilDiv(columns, WIDTH) * WIDTH * depth;
  }

  /** Returns where element (k, column) lies in the array. */
  public int indexOf(int k, int column) {
    return data.offset() + (column / WIDTH * depth + k) * WIDTH + column % WIDTH;
  }

  /** Fills these panels with the source's rows from {@code firstRow}, and that range of columns. */
  public void pack(RowSource source, int firstRow, int firstColumn, int columns, Span rowBuffer) {
    if (source instanceof Matrix matrix && matrix.isColumnMajor()) {
      packColumns(matrix, firstRow, firstColumn, columns);
      return;
    }
    int count = Math.ceilDiv(columns, WIDTH);
    for (int k = 0; k < depth; k++) {
      source.copyRow(firstRow + k, firstColumn, columns, rowBuffer.array(), rowBuffer.offset());
      Simd.TILES.spreadOverPanels(
          rowBuffer.array(),
          rowBuffer.offset(),
          count,
          data.array(),
          data.offset() + k * WIDTH,
          depth * WIDTH);
    }
  }

  /** Four columns at a time, since they share the cache lines that they are written to. */
  private void packColumns(Matrix source, int firstRow, int firstColumn, int columns) {
    float[] from = source.data().array();
    int column = 0;
    for (; column + 4 <= columns; column += 4) {
      int start = source.indexOf(firstRow, firstColumn + column);
      setFourColumns(from, start, source.columnStride(), data.array(), indexOf(0, column), depth);
    }
    for (; column < columns; column++) {
      setColumn(0, column, from, source.indexOf(firstRow, firstColumn + column), 1, depth);
    }
  }

  private static void setFourColumns(
      float[] source, int from, int apart, float[] panel, int at, int count) {
    for (int k = 0; k < count; k++) {
      panel[at + k * WIDTH] = source[from + k];
      panel[at + k * WIDTH + 1] = source[from + apart + k];
      panel[at + k * WIDTH + 2] = source[from + 2 * apart + k];
      panel[at + k * WIDTH + 3] = source[from + 3 * apart + k];
    }
  }

  /** Sets {@code count} elements of a column, from row {@code k} on, to a strided run of floats. */
  public void setColumn(int k, int column, float[] source, int from, int step, int count) {
    float[] array = data.array();
    int at = indexOf(k, column);
    for (int i = 0; i < count; i++) {
      array[at + i * WIDTH] = source[from + i * step];
    }
  }

  @Override
  public Panels block(int k, int rows, int column, int columns, Span scratch) {
    return new Panels(new Span(data.array(), indexOf(k, column)), depth);
  }
}
