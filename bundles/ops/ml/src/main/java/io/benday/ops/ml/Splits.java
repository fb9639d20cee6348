package io.benday.ops.ml;

import io.benday.error.InvalidModelException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The inner nodes of some trees, as flat arrays. A link is a node's position or, for a leaf, the
 * complement of the leaf's, which is negative.
 */
final class Splits {
  private final List<Probe> probes = new ArrayList<>();
  private final Map<Probe, Integer> probeNumbers = new HashMap<>();
  private final int[] probeOf;
  private final long[] limits;

  /** For each node, the link for a key up to its limit, and then that for one above. */
  private final int[] links;

  /** What a node asks of a feature. Only {@code BRANCH_MEMBER} has members, and no threshold. */
  record Question(
      long feature, Branch branch, double threshold, Set<Double> members, boolean missingIsTrue) {}

  Splits(int count) {
    probeOf = new int[count];
    limits = new long[count];
    links = new int[2 * count];
  }

  void set(int node, Question question, int ifTrue, int ifFalse) {
    int feature = Lists.index("nodes_featureids", question.feature(), Integer.MAX_VALUE);
    Branch branch = question.branch();
    boolean trueIsAbove =
        branch != Branch.BRANCH_LEQ && branch != Branch.BRANCH_LT && branch != Branch.BRANCH_NEQ;
    // NaN differs from every threshold, so it passes BRANCH_NEQ unasked.
    boolean missingIsAbove =
        trueIsAbove == (question.missingIsTrue() || branch == Branch.BRANCH_NEQ);
    double threshold = question.threshold();
    Probe probe;
    if (branch == Branch.BRANCH_MEMBER) {
      probe = new Probe.Membership(feature, question.members(), missingIsAbove);
    } else if (branch == Branch.BRANCH_EQ || branch == Branch.BRANCH_NEQ) {
      probe = new Probe.Membership(feature, Set.of(threshold + 0.0), missingIsAbove);
    } else {
      probe = new Probe.Order(feature, missingIsAbove);
      if (Double.isNaN(threshold)) {
        // No number passes such a test.
        limits[node] = trueIsAbove ? Long.MAX_VALUE - 1 : Long.MIN_VALUE;
      } else {
        boolean equalIsAbove = branch == Branch.BRANCH_LT || branch == Branch.BRANCH_GTE;
        limits[node] = probe.key(threshold) - (equalIsAbove ? 1 : 0);
      }
    }
    probeOf[node] = probeNumbers.computeIfAbsent(probe, _ -> probes.size());
    if (probeOf[node] == probes.size()) {
      probes.add(probe);
    }
    links[2 * node] = trueIsAbove ? ifFalse : ifTrue;
    links[2 * node + 1] = trueIsAbove ? ifTrue : ifFalse;
  }

  List<Probe> probes() {
    return List.copyOf(probes);
  }

  /** Refuses links that lead in a circle, by peeling off the nodes that nothing leads to. */
  void requireNoCycle() {
    int[] parents = new int[limits.length];
    Arrays.stream(links).filter(link -> link >= 0).forEach(link -> parents[link]++);
    int[] orphans = IntStream.range(0, parents.length).filter(it -> parents[it] == 0).toArray();
    int[] peeled = Arrays.copyOf(orphans, parents.length);
    int count = orphans.length;
    for (int at = 0; at < count; at++) {
      for (int side = 0; side < 2; side++) {
        int child = links[2 * peeled[at] + side];
        if (child >= 0 && --parents[child] == 0) {
          peeled[count++] = child;
        }
      }
    }
    if (count < parents.length) {
      throw new InvalidModelException("the branches of a tree form a cycle");
    }
  }

  /**
   * Takes many walkers down to their leaves together, a level at a time. A step has no jump that
   * depends on the data, which the processor would guess wrong half the time, and the steps of
   * different walkers overlap.
   *
   * @param positions each walker's link: a root at first, and a leaf in the end
   * @param firstKey where each walker's row starts in the keys
   * @param walking room for the numbers of the walkers that have not arrived
   */
  void descend(int count, int[] positions, int[] firstKey, long[] keys, int[] walking) {
    int left = 0;
    for (int walker = 0; walker < count; walker++) {
      walking[left] = walker;
      left += ~positions[walker] >>> 31;
    }
    while (left > 0) {
      left = step(left, positions, firstKey, keys, walking);
    }
  }

  private int step(int count, int[] positions, int[] firstKey, long[] keys, int[] walking) {
    int left = 0;
    for (int at = 0; at < count; at++) {
      int walker = walking[at];
      int node = positions[walker];
      int link = links[2 * node + isBelow(limits[node], keys[firstKey[walker] + probeOf[node]])];
      positions[walker] = link;
      walking[left] = walker;
      left += ~link >>> 31;
    }
    return left;
  }

  /** Returns 1 or 0: the sign of the difference, put right where that overflows. */
  private static int isBelow(long first, long second) {
    long difference = first - second;
    return (int) ((difference ^ ((first ^ second) & (difference ^ first))) >>> 63);
  }
}
