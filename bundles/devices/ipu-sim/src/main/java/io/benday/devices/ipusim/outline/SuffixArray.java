package io.benday.devices.ipusim.outline;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The suffixes of a text in sorted order, so that those that begin alike are neighbours. */
final class SuffixArray {
  /** Where each suffix starts. */
  final int[] starts;

  /** How many symbols each suffix shares with the one before it. */
  final int[] shared;

  /** Takes symbols from 0 up, and sorts by prefixes that double in length. */
  SuffixArray(int[] text) {
    int[] ranks = text;
    int[] order;
    int width = 1;
    do {
      long[] keys = pairs(ranks, width);
      order =
          IntStream.range(0, text.length)
              .boxed()
              .sorted(Comparator.comparingLong(start -> keys[start]))
              .mapToInt(Integer::intValue)
              .toArray();
      ranks = new int[text.length];
      for (int at = 1; at < order.length; at++) {
        ranks[order[at]] = keys[order[at]] == keys[order[at - 1]] ? ranks[order[at - 1]] : at;
      }
      width *= 2;
    } while (Arrays.stream(ranks).distinct().count() < text.length);
    starts = order;
    shared = sharedPrefixes(text, order, ranks);
  }

  private static long[] pairs(int[] ranks, int width) {
    long[] keys = new long[ranks.length];
    Arrays.setAll(
        keys,
        at ->
            ((long) ranks[at] << Integer.SIZE)
                + (at + width < ranks.length ? ranks[at + width] + 1 : 0));
    return keys;
  }

  /** Dropping a suffix's first symbol loses at most one of those that it shares. */
  private static int[] sharedPrefixes(int[] text, int[] order, int[] ranks) {
    int[] shared = new int[text.length];
    int length = 0;
    for (int start = 0; start < text.length; start++) {
      if (ranks[start] == 0) {
        length = 0;
        continue;
      }
      int other = order[ranks[start] - 1];
      while (Math.max(start, other) + length < text.length
          && text[start + length] == text[other + length]) {
        length++;
      }
      shared[ranks[start]] = length;
      length = Math.max(0, length - 1);
    }
    return shared;
  }
}
