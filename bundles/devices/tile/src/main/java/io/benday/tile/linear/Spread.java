package io.benday.tile.linear;

import io.benday.tensor.DataType;
import io.benday.tile.Target;
import io.benday.tile.split.LinearSplit;

/** Deals elements out to tiles as a linear mapping does. */
final class Spread {
  /** Shorter runs cost more in exchange code than they gain in balance. */
  static final int LEAST_BYTES = 128;

  private Spread() {}

  static long[] bounds(Target target, DataType type, long size, int tiles) {
    int grain = target.vectorWidth(type);
    return LinearSplit.bounds(size, grain, LEAST_BYTES / (grain * type.byteSize()), tiles);
  }

  /** Returns the most that {@link #bounds} gives a tile, without listing them. */
  static long largest(Target target, DataType type, long size, int tiles) {
    int grain = target.vectorWidth(type);
    long grains = Math.ceilDiv(size, grain);
    long parts = Math.clamp(grains * grain * type.byteSize() / LEAST_BYTES, 1, tiles);
    return Math.min(size, Math.ceilDiv(grains, parts) * grain);
  }
}
