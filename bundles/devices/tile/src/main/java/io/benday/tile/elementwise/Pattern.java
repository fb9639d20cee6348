package io.benday.tile.elementwise;

/**
 * A stretch of a tile's results, and how an operand runs along it: each of {@code length} elements
 * {@code inner} times, and all that {@code outer} times. So aabbccaabbcc is (2, 3, 2).
 *
 * @param start where it begins among the tile's results, in memory order
 */
record Pattern(long start, long inner, long length, long outer) {
  /** Returns a stretch that takes another element for each result. */
  static Pattern dense(long start, long size) {
    return new Pattern(start, 1, size, 1);
  }

  /** Returns a stretch that one element serves. */
  static Pattern scalar(long start, long size) {
    return new Pattern(start, size, 1, 1);
  }

  long size() {
    return inner * length * outer;
  }

  long end() {
    return start + size();
  }
}
