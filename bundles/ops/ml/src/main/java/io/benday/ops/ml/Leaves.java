package io.benday.ops.ml;

import java.util.Arrays;

/** The weights that each leaf gives to targets. */
final class Leaves {
  /** Where each leaf's weights start, and where the last one's end. */
  private final int[] starts;

  private final int[] targets;
  private final double[] weights;

  /** Takes a leaf, a target and a weight at each position, in any order. */
  Leaves(int count, int[] leafAt, int[] targetAt, double[] weightAt) {
    starts = new int[count + 1];
    for (int leaf : leafAt) {
      starts[leaf + 1]++;
    }
    for (int leaf = 0; leaf < count; leaf++) {
      starts[leaf + 1] += starts[leaf];
    }
    int[] next = starts.clone();
    targets = new int[leafAt.length];
    weights = new double[leafAt.length];
    for (int at = 0; at < leafAt.length; at++) {
      int slot = next[leafAt[at]]++;
      targets[slot] = targetAt[at];
      weights[slot] = weightAt[at];
    }
  }

  void addTo(double[] scores, int first, int leaf) {
    for (int at = starts[leaf]; at < starts[leaf + 1]; at++) {
      scores[first + targets[at]] += weights[at];
    }
  }

  /** Keeps the least or greatest weight. A score of NaN has had none yet. */
  void competeWith(double[] scores, int first, int leaf, boolean least) {
    for (int at = starts[leaf]; at < starts[leaf + 1]; at++) {
      double score = scores[first + targets[at]];
      if (Double.isNaN(score) || (least ? weights[at] < score : weights[at] > score)) {
        scores[first + targets[at]] = weights[at];
      }
    }
  }

  boolean hasWeightFor(int target) {
    return Arrays.stream(targets).anyMatch(it -> it == target);
  }

  boolean hasNegativeWeight() {
    return Arrays.stream(weights).anyMatch(weight -> weight < 0);
  }
}
