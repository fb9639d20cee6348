package io.benday.tile.split;

import java.util.Arrays;

/** Deals a range out evenly in whole grains, to tiles or to a tile's workers. */
public final class LinearSplit {
  private LinearSplit() {}

  /**
   * Returns where each part starts, and then the size. Parts differ by a grain at most, and there
   * are as few as keep the largest smallest.
   *
   * @param leastGrains what a part should have, unless there is only one
   */
  public static long[] bounds(long size, int grain, int leastGrains, int mostParts) {
    long grains = Math.ceilDiv(size, grain);
    if (grains == 0) {
      return new long[] {0};
    }
    long largest = Math.ceilDiv(grains, Math.clamp(grains / leastGrains, 1, mostParts));
    long parts = Math.ceilDiv(grains, largest);
    long[] bounds = new long[(int) parts + 1];
    Arrays.setAll(bounds, part -> Math.min(size, part * grains / parts * grain));
    return bounds;
  }
}
