package io.benday.spark.cluster;

import java.io.Serializable;

/**
 * A shuffled order of rows, in which an executor finds any row's place without a table. It is a
 * Feistel network, applied again until the result is in range.
 */
record Order(long rows, long key) implements Serializable {
  private static final int ROUNDS = 6;

  static Order ofEpoch(long rows, long seed, long epoch) {
    return new Order(rows, mix(mix(seed) + epoch));
  }

  long positionOf(long row) {
    int half = Math.max(1, Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(rows - 1), 2));
    long mask = (1L << half) - 1;
    long position = row;
    do {
      for (int round = 0; round < ROUNDS; round++) {
        long right = position & mask;
        position = (right << half) | (((position >>> half) ^ mix(mix(key + round) + right)) & mask);
      }
    } while (position >= rows);
    return position;
  }

  /** SplitMix64's finaliser. */
  static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
