package io.benday.ir;

import java.util.Arrays;
import java.util.Comparator;

/**
 * Orders tasks one at a time, with an eye on memory. Within a tier, a task that frees as much as it
 * makes runs as soon as it is ready, and any other waits until something needs it.
 */
final class GreedyOrder {
  /** A reader's share of what more than this many still read is too small to count. */
  private static final int MOST_SHARERS = 4;

  private final Precedence rules;
  private final Liveness liveness;
  private final int[] tiers;
  private final int[] byDemand;
  private final int[] demandRanks;
  private final int[] waitingFor;
  private final int[] readersLeft;
  private final double[] growth;
  private final boolean[] done;
  private final TaskQueue ready = new TaskQueue();

  private GreedyOrder(Precedence rules, Liveness liveness, int[] tiers, int[] validOrder) {
    this.rules = rules;
    this.liveness = liveness;
    this.tiers = tiers;
    byDemand = byDemand(rules, validOrder);
    demandRanks = new int[rules.size()];
    for (int rank = 0; rank < byDemand.length; rank++) {
      demandRanks[byDemand[rank]] = rank;
    }
    waitingFor = rules.waitCounts();
    readersLeft = new int[liveness.weights.length];
    Arrays.setAll(readersLeft, allocation -> liveness.readers[allocation].length);
    growth = liveness.made.clone();
    for (int task = 0; task < rules.size(); task++) {
      for (int allocation : liveness.reads[task]) {
        growth[task] -= share(allocation, readersLeft[allocation]);
      }
    }
    done = new boolean[rules.size()];
  }

  static int[] of(Precedence rules, Liveness liveness, int[] tiers, int[] validOrder) {
    return new GreedyOrder(rules, liveness, tiers, validOrder).order();
  }

  private int[] order() {
    for (int task = 0; task < rules.size(); task++) {
      offerIfReady(task);
    }
    int[] order = new int[rules.size()];
    int count = 0;
    while (!ready.isEmpty()) {
      int task = byDemand[ready.remove()];
      if (!done[task]) {
        done[task] = true;
        order[count++] = task;
        for (int allocation : liveness.reads[task]) {
          shareOut(allocation);
        }
        for (int next : rules.later[task]) {
          waitingFor[next]--;
          offerIfReady(next);
        }
      }
    }
    return order;
  }

  /** One reader has run, so each of the others comes nearer to freeing the allocation. */
  private void shareOut(int allocation) {
    int left = --readersLeft[allocation];
    if (left > 0 && left <= MOST_SHARERS) {
      for (int reader : liveness.readers[allocation]) {
        growth[reader] -= share(allocation, left) - share(allocation, left + 1);
        offerIfReady(reader);
      }
    }
  }

  private double share(int allocation, int sharers) {
    return sharers > MOST_SHARERS ? 0 : liveness.weights[allocation] / sharers;
  }

  /** A task that has become more urgent is simply queued again. */
  private void offerIfReady(int task) {
    if (waitingFor[task] == 0 && !done[task]) {
      // Weights are whole numbers, so the half absorbs the rounding of shares.
      ready.add(2 * tiers[task] + (growth[task] < 0.5 ? 0 : 1), demandRanks[task]);
    }
  }

  /**
   * Lists the tasks depth first from those that nothing waits for, the nearest of these first. Of
   * the tasks that one waits for, the deepest goes first, so a short side branch ends just in time.
   */
  private static int[] byDemand(Precedence rules, int[] validOrder) {
    int[] depths = new int[rules.size()];
    for (int task : validOrder) {
      for (int earlier : rules.earlier[task]) {
        depths[task] = Math.max(depths[task], depths[earlier] + 1);
      }
    }
    TaskQueue ends = new TaskQueue();
    for (int task = 0; task < rules.size(); task++) {
      if (rules.later[task].length == 0) {
        ends.add(depths[task], task);
      }
    }
    int[] listed = new int[rules.size()];
    int count = 0;
    int[] path = new int[rules.size()];
    int[] visited = new int[rules.size()];
    int[][] toVisit = new int[rules.size()][];
    while (!ends.isEmpty()) {
      int top = 0;
      path[top] = ends.remove();
      while (top >= 0) {
        int task = path[top];
        if (toVisit[task] == null) {
          toVisit[task] = deepestFirst(rules.earlier[task], depths);
        }
        if (visited[task] == toVisit[task].length) {
          listed[count++] = task;
          top--;
        } else {
          int earlier = toVisit[task][visited[task]++];
          if (toVisit[earlier] == null) {
            path[++top] = earlier;
          }
        }
      }
    }
    return listed;
  }

  private static int[] deepestFirst(int[] tasks, int[] depths) {
    if (tasks.length <= 1 || (tasks.length == 2 && depths[tasks[0]] >= depths[tasks[1]])) {
      return tasks;
    }
    return Arrays.stream(tasks)
        .boxed()
        .sorted(Comparator.comparingInt(task -> -depths[task]))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
