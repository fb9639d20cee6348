package io.benday.devices.ipusim.outline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** Finds runs of symbols that a text repeats, and picks ones that do not overlap. */
final class Repeats {
  /** Bounds the work on a text such as aaaa..., in which every length repeats everywhere. */
  private static final int TRIES_PER_SYMBOL = 32;

  /** One run of symbols, and the two or more places where it starts, in rising order. */
  record Repeat(int length, List<Integer> starts) {}

  /** Neighbours in the suffix array, from {@code from} on, that share {@code depth} symbols. */
  private static final class Family {
    final int from;
    final int depth;
    int count;
    int firstStart = Integer.MAX_VALUE;
    int lastStart;

    Family(int from, int depth) {
      this.from = from;
      this.depth = depth;
    }

    void adopt(Family part) {
      count += part.count;
      firstStart = Math.min(firstStart, part.firstStart);
      lastStart = Math.max(lastStart, part.lastStart);
    }

    /** Where the members overlap, as in a stack of layers, this is their period. */
    int length() {
      return Math.min(depth, (lastStart - firstStart) / (count - 1));
    }

    long symbolsSaved() {
      return (count - 1L) * length();
    }
  }

  private Repeats() {}

  /** Takes symbols from 0 up. The runs that stand for the most symbols get their places first. */
  static List<Repeat> in(int[] text) {
    SuffixArray suffixes = new SuffixArray(text);
    List<Family> families = families(suffixes);
    families.sort(
        Comparator.<Family>comparingLong(family -> -family.symbolsSaved())
            .thenComparingInt(family -> family.firstStart));
    List<Repeat> repeats = new ArrayList<>();
    BitSet taken = new BitSet();
    long tries = (long) TRIES_PER_SYMBOL * text.length;
    for (Family family : families) {
      if (family.count > tries) {
        continue;
      }
      tries -= family.count;
      int length = family.length();
      int[] starts = Arrays.copyOfRange(suffixes.starts, family.from, family.from + family.count);
      List<Integer> free = free(starts, length, taken);
      if (free.size() > 1) {
        free.forEach(start -> taken.set(start, start + length));
        repeats.add(new Repeat(length, free));
      }
    }
    return repeats;
  }

  private static List<Integer> free(int[] starts, int length, BitSet taken) {
    Arrays.sort(starts);
    List<Integer> free = new ArrayList<>();
    int end = 0;
    for (int start : starts) {
      if (start >= end && !taken.get(start) && taken.get(start, start + length).isEmpty()) {
        free.add(start);
        end = start + length;
      }
    }
    return free;
  }

  /** Families nest, so one sweep with a stack of the open ones finds them all. */
  private static List<Family> families(SuffixArray suffixes) {
    List<Family> closed = new ArrayList<>();
    Deque<Family> open = new ArrayDeque<>(List.of(new Family(0, 0)));
    for (int at = 0; at < suffixes.starts.length; at++) {
      int depth = at + 1 < suffixes.starts.length ? suffixes.shared[at + 1] : 0;
      Family part = new Family(at, 0);
      part.count = 1;
      part.firstStart = suffixes.starts[at];
      part.lastStart = suffixes.starts[at];
      while (open.getFirst().depth > depth) {
        open.getFirst().adopt(part);
        part = open.pop();
        closed.add(part);
      }
      if (open.getFirst().depth < depth) {
        open.push(new Family(part.from, depth));
      }
      open.getFirst().adopt(part);
    }
    return closed;
  }
}
