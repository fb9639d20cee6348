package io.benday.devices.cpu.product;

import io.benday.cpu.Span;

/** A matrix that can copy out any rectangle. It need not exist in memory as a whole. */
public interface RowSource {
  /** Copies an area row by row, leaving its rows {@code stride} apart. */
  void copy(Rectangle area, Span target, int stride);
}
