package io.benday.devices.cpu.product;

/** The part of a matrix that starts at (row, column) and has that many rows and columns. */
public record Rectangle(int row, int rows, int column, int columns) {
  public static Rectangle whole(int rows, int columns) {
    return new Rectangle(0, rows, 0, columns);
  }

  public int rowEnd() {
    return row + rows;
  }

  public int columnEnd() {
    return column + columns;
  }
}
