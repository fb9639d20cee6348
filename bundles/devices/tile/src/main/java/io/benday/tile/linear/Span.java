package io.benday.tile.linear;

/** The positions {@code [from, to)} along an axis. */
record Span(long from, long to) {
  /** Returns one of some parts of an axis, which differ in size by one at most. */
  static Span part(long size, long index, long parts) {
    return new Span(index * size / parts, (index + 1) * size / parts);
  }

  long size() {
    return to - from;
  }
}
