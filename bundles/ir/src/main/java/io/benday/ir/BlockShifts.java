package io.benday.ir;

/**
 * Lowers the cost of an order by moving short blocks of neighbouring tasks, until no move helps. A
 * block passes only tasks of its own tier. Blocks, distances and sweeps are bounded, so the time is
 * linear in the number of tasks.
 */
final class BlockShifts {
  private static final int LONGEST_BLOCK = 4;
  private static final int FARTHEST_MOVE = 32;
  private static final int MOST_SWEEPS = 6;

  /** Weights are whole numbers, so a smaller gain is rounding. */
  private static final double LEAST_GAIN = 0.5;

  private final Precedence rules;
  private final Liveness liveness;
  private final int[] tiers;
  private final int[] order;
  private final int[] positions;
  private final int[] lastReaders;
  private final double[] growth;

  /** For each allocation, where in the block on trial its last reader is, from 1; else 0. */
  private final int[] lastInBlock;

  /** For each allocation, the trial in which the block has passed its other readers' last. */
  private final long[] handedOverIn;

  private long trial;

  private BlockShifts(Precedence rules, Liveness liveness, int[] tiers, int[] order) {
    this.rules = rules;
    this.liveness = liveness;
    this.tiers = tiers;
    this.order = order;
    positions = new int[order.length];
    for (int position = 0; position < order.length; position++) {
      positions[order[position]] = position;
    }
    lastReaders = liveness.lastReaders(order);
    growth = liveness.growth(lastReaders);
    lastInBlock = new int[lastReaders.length];
    handedOverIn = new long[lastReaders.length];
  }

  /** Edits a valid order, which stays valid. */
  static void improve(Precedence rules, Liveness liveness, int[] tiers, int[] order) {
    BlockShifts shifts = new BlockShifts(rules, liveness, tiers, order);
    boolean moved = true;
    for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
      moved = false;
      // Each sweep runs the way that its blocks move, so that it meets a moved block again.
      for (int start = 0; start < order.length; start++) {
        moved |= shifts.tryBlocksAt(start, 1);
      }
      for (int start = order.length - 1; start >= 0; start--) {
        moved |= shifts.tryBlocksAt(start, -1);
      }
    }
  }

  private boolean tryBlocksAt(int start, int direction) {
    for (int end = start + 1; end <= Math.min(order.length, start + LONGEST_BLOCK); end++) {
      if (tiers[order[end - 1]] != tiers[order[start]]) {
        return false;
      }
      int distance = bestDistance(start, end, direction);
      if (distance > 0) {
        if (direction > 0) {
          exchange(start, end, end + distance);
        } else {
          exchange(start - distance, start, end);
        }
        return true;
      }
    }
    return false;
  }

  /** Returns how many tasks the block had best pass: 0 if passing none gains anything. */
  private int bestDistance(int start, int end, int direction) {
    int room = room(start, end, direction);
    if (room == 0) {
      return 0;
    }
    trial++;
    markReads(start, end, 1);
    int length = end - start;
    double blockGrowth = 0;
    for (int position = start; position < end; position++) {
      blockGrowth += growth[order[position]];
    }
    double change = 0;
    double bestChange = -LEAST_GAIN;
    int best = 0;
    for (int distance = 1; distance <= room; distance++) {
      int passed = order[direction > 0 ? end - 1 + distance : start - distance];
      if (tiers[passed] != tiers[order[start]]) {
        break;
      }
      change += direction * (length * growth[passed] - blockGrowth);
      // Where both read one allocation, the swap may change which of them frees it.
      for (int allocation : liveness.reads[passed]) {
        int offset = lastInBlock[allocation];
        if (offset > 0 && handsOver(allocation, passed, start, end, direction)) {
          double weight = liveness.weights[allocation];
          change += weight * (direction > 0 ? offset : length + 1 - offset);
          blockGrowth -= direction * weight;
          handedOverIn[allocation] = trial;
        }
      }
      if (change < bestChange) {
        bestChange = change - LEAST_GAIN;
        best = distance;
      }
    }
    markReads(start, end, 0);
    return best;
  }

  private boolean handsOver(int allocation, int passed, int start, int end, int direction) {
    int last = positions[lastReaders[allocation]];
    return direction > 0
        ? lastReaders[allocation] == passed
        : last >= start && last < end && handedOverIn[allocation] != trial;
  }

  private void markReads(int start, int end, int factor) {
    for (int position = start; position < end; position++) {
      for (int allocation : liveness.reads[order[position]]) {
        lastInBlock[allocation] = factor * (position - start + 1);
      }
    }
  }

  /** Returns how many tasks the block can pass before it meets one that it is ordered with. */
  private int room(int start, int end, int direction) {
    int room = Math.min(FARTHEST_MOVE, direction > 0 ? order.length - end : start);
    for (int position = start; position < end && room > 0; position++) {
      for (int other : (direction > 0 ? rules.later : rules.earlier)[order[position]]) {
        int between = direction > 0 ? positions[other] - end : start - 1 - positions[other];
        if (between >= 0) {
          room = Math.min(room, between);
        }
      }
    }
    return room;
  }

  /** Swaps the runs {@code [from, middle)} and {@code [middle, to)}. */
  private void exchange(int from, int middle, int to) {
    reverse(from, middle);
    reverse(middle, to);
    reverse(from, to);
    for (int position = from; position < to; position++) {
      positions[order[position]] = position;
    }
    for (int position = from; position < to; position++) {
      int task = order[position];
      for (int allocation : liveness.reads[task]) {
        if (positions[lastReaders[allocation]] < position) {
          growth[lastReaders[allocation]] += liveness.weights[allocation];
          growth[task] -= liveness.weights[allocation];
          lastReaders[allocation] = task;
        }
      }
    }
  }

  private void reverse(int from, int to) {
    for (int low = from, high = to - 1; low < high; low++, high--) {
      int task = order[low];
      order[low] = order[high];
      order[high] = task;
    }
  }
}
