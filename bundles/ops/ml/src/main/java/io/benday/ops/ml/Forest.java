package io.benday.ops.ml;

import io.benday.error.InvalidInputException;
import io.benday.op.Invocation;
import java.util.Arrays;
import java.util.List;

/** Decision trees in the form that is quick to run, whichever op described them. */
final class Forest {
  /** Enough walkers to hide the wait for memory, and few enough to stay in the L1 cache. */
  private static final int WALKERS = 256;

  /** Bounds the keys and scores of a block of rows, for very wide models. */
  private static final int BLOCK_ELEMENTS = 1 << 16;

  private final int[] roots;
  private final Splits splits;
  private final Leaves leaves;
  private final int targets;
  private final List<Probe> probes;
  private final int lastFeature;

  Forest(int[] roots, Splits splits, Leaves leaves, int targets) {
    splits.requireNoCycle();
    this.roots = roots;
    this.splits = splits;
    this.leaves = leaves;
    this.targets = targets;
    this.probes = splits.probes();
    this.lastFeature = probes.stream().mapToInt(Probe::feature).max().orElse(-1);
  }

  Leaves leaves() {
    return leaves;
  }

  /** Hands each row of input 0 its scores, through one array. A target without weights scores 0. */
  void score(Invocation call, Aggregate aggregate, Rows.Visitor visitor) {
    Rows rows = Rows.of(call.input(0));
    if (lastFeature >= rows.features()) {
      throw new InvalidInputException(
          "the trees read feature %d, but the input has only %d features"
              .formatted(lastFeature, rows.features()));
    }
    int block = Math.clamp(BLOCK_ELEMENTS / Math.max(probes.size(), targets), 1, WALKERS);
    double[] row = new double[targets];
    for (long first = 0; first < rows.count(); first += block) {
      call.checkCancelled();
      int count = (int) Math.min(block, rows.count() - first);
      double[] scores = walk(keys(rows, first, count), count, aggregate);
      for (int at = 0; at < count; at++) {
        for (int target = 0; target < targets; target++) {
          row[target] = finish(scores[at * targets + target], aggregate);
        }
        visitor.visit(first + at, row);
      }
    }
  }

  private long[] keys(Rows rows, long first, int count) {
    long[] keys = new long[count * probes.size()];
    int at = 0;
    for (long row = first; row < first + count; row++) {
      for (Probe probe : probes) {
        keys[at++] = probe.key(rows.get(row, probe.feature()));
      }
    }
    return keys;
  }

  /** Many rows walk one tree together, and a few rows walk many trees together. */
  private double[] walk(long[] keys, int rows, Aggregate aggregate) {
    double[] scores = new double[rows * targets];
    boolean sums = aggregate == Aggregate.SUM || aggregate == Aggregate.AVERAGE;
    Arrays.fill(scores, sums ? 0 : Double.NaN);
    int together = Math.max(1, Math.min(WALKERS / rows, roots.length));
    int[] positions = new int[together * rows];
    int[] walking = new int[positions.length];
    int[] firstKey = new int[positions.length];
    int[] firstScore = new int[positions.length];
    Arrays.setAll(firstKey, walker -> walker % rows * probes.size());
    Arrays.setAll(firstScore, walker -> walker % rows * targets);
    for (int first = 0; first < roots.length; first += together) {
      int trees = Math.min(together, roots.length - first);
      for (int tree = 0; tree < trees; tree++) {
        Arrays.fill(positions, tree * rows, (tree + 1) * rows, roots[first + tree]);
      }
      splits.descend(trees * rows, positions, firstKey, keys, walking);
      for (int walker = 0; walker < trees * rows; walker++) {
        int leaf = ~positions[walker];
        if (sums) {
          leaves.addTo(scores, firstScore[walker], leaf);
        } else {
          leaves.competeWith(scores, firstScore[walker], leaf, aggregate == Aggregate.MIN);
        }
      }
    }
    return scores;
  }

  private double finish(double score, Aggregate aggregate) {
    return switch (aggregate) {
      case SUM -> score;
      case AVERAGE -> score / Math.max(1, roots.length);
      case MIN, MAX -> Double.isNaN(score) ? 0 : score;
    };
  }
}
