package io.benday.transforms.inplace;

import java.util.List;

/**
 * Searches for a number among the bounded multiples of some strides. That is a knapsack problem,
 * but the strides of tensors nest, which leaves a choice or two for each.
 */
final class StrideSum {
  /** A search that takes longer answers "maybe". */
  private static final int MAX_TRIES = 512;

  private final List<Region.Axis> axes;

  /** For each axis, the most that it and the later ones add up to. */
  private final long[] reach;

  /** For each axis, what divides every sum of it and the later ones. */
  private final long[] divisor;

  private int tries;

  /** Takes the longest stride first. */
  StrideSum(List<Region.Axis> axes) {
    this.axes = axes;
    this.reach = new long[axes.size() + 1];
    this.divisor = new long[axes.size() + 1];
    for (int index = axes.size() - 1; index >= 0; index--) {
      reach[index] = reach[index + 1] + axes.get(index).reach();
      divisor[index] = greatestCommonDivisor(axes.get(index).stride(), divisor[index + 1]);
    }
  }

  /** Returns false only if no sum is the target. */
  boolean mayReach(long target) {
    return mayReach(0, target);
  }

  private boolean mayReach(int index, long rest) {
    if (rest == 0 || ++tries > MAX_TRIES) {
      return true;
    }
    if (index == axes.size() || rest % divisor[index] != 0) {
      return false;
    }
    long stride = axes.get(index).stride();
    long fewest = Math.max(0, Math.ceilDiv(rest - reach[index + 1], stride));
    long most = Math.min(axes.get(index).count() - 1, rest / stride);
    for (long times = fewest; times <= most; times++) {
      if (mayReach(index + 1, rest - times * stride)) {
        return true;
      }
    }
    return false;
  }

  private static long greatestCommonDivisor(long a, long b) {
    return b == 0 ? a : greatestCommonDivisor(b, a % b);
  }
}
