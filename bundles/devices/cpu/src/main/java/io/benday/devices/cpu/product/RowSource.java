package io.benday.devices.cpu.product;

import io.benday.cpu.Span;

/** A matrix that can copy out any rectangle. It need not exist in memory as a whole. */
public interface RowSource {
  /** Copies an area row by row, leaving its rows {@code stride} apart. */
  void copy(Rectangle area, Span target, int stride);

  /** Returns whether its rows are unbroken runs of memory. */
  default boolean isRowMajor() {
    return false;
  }

  /** Returns the matrix without the rows above this one. */
  default RowSource fromRow(int first) {
    return (area, target, stride) ->
        copy(
            new Rectangle(first + area.row(), area.rows(), area.column(), area.columns()),
            target,
            stride);
  }
}
