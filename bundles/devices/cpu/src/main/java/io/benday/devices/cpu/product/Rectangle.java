package io.benday.devices.cpu.product;

/** The part of a matrix in rows {@code [row, rowEnd)} and columns {@code [column, columnEnd)}. */
public record Rectangle(int row, int rowEnd, int column, int columnEnd) {
  public static Rectangle whole(int rows, int columns) {
    return new Rectangle(0, rows, 0, columns);
  }
}
