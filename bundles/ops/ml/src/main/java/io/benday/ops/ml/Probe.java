package io.benday.ops.ml;

import java.util.Set;

/**
 * Turns one feature of a row into an integer key, so that every node of a tree, whatever its
 * comparison, comes down to "is this key above my limit?". Nodes that read alike share a probe.
 */
sealed interface Probe {
  int feature();

  long key(double value);

  /** Keys in the order of the values, with a missing value above or below them all. */
  record Order(int feature, boolean missingIsAbove) implements Probe {
    @Override
    public long key(double value) {
      if (Double.isNaN(value)) {
        return missingIsAbove ? Long.MAX_VALUE : Long.MIN_VALUE;
      }
      // Adding zero makes -0 into 0. The bits of negative numbers are in reverse order.
      long bits = Double.doubleToRawLongBits(value + 0.0);
      return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
  }

  /** 1 for a value in a set, and else 0. */
  record Membership(int feature, Set<Double> members, boolean missingIsMember) implements Probe {
    @Override
    public long key(double value) {
      boolean member = Double.isNaN(value) ? missingIsMember : members.contains(value + 0.0);
      return member ? 1 : 0;
    }
  }
}
