package io.benday.devices.cpu.loops;

/**
 * Where in an array to put data, so that its vectors do not straddle cache lines. Java gives no
 * addresses. But G1 puts a large array at the start of a region and never moves it, so there the
 * lines follow from the header's size. Elsewhere this is as good a guess as any.
 */
public final class CacheLines {
  public static final int FLOATS = 16;

  /** The first index of a {@code float[]} that starts a line, behind a header of 16 bytes. */
  public static final int FIRST = 12;

  private CacheLines() {}

  /** Returns the first index from this one on that starts a line. */
  public static int atOrAfter(int index) {
    return index + Math.floorMod(FIRST - index, FLOATS);
  }
}
