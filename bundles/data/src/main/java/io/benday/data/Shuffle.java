package io.benday.data;

import java.util.function.LongUnaryOperator;

/**
 * A random order of {@code [0, count)} that takes no memory: a Feistel network permutes the numbers
 * of enough bits, and is applied again while its result is too large. The order follows from the
 * count and the seed alone, on any JDK.
 */
record Shuffle(long count, long seed) implements LongUnaryOperator {
  private static final int ROUNDS = 8;

  /** With narrower halves, some orders of a few rows are much likelier than others. */
  private static final int FEWEST_HALF_BITS = 4;

  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  @Override
  public long applyAsLong(long position) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(count - 1);
    int halfBits = Math.max(FEWEST_HALF_BITS, Math.ceilDiv(bits, 2));
    long row = position;
    do {
      row = permute(row, halfBits);
    } while (Long.compareUnsigned(row, count) >= 0);
    return row;
  }

  private long permute(long number, int halfBits) {
    long mask = (1L << halfBits) - 1;
    long left = number >>> halfBits;
    long right = number & mask;
    long key = mix(seed);
    for (int round = 0; round < ROUNDS; round++) {
      key += GOLDEN_RATIO;
      long next = left ^ (mix(key ^ right) & mask);
      left = right;
      right = next;
    }
    return (left << halfBits) | right;
  }

  /** SplitMix64's finaliser. */
  private static long mix(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
