package io.benday.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** "Before" rules between numbered tasks. It knows nothing of the IR. */
final class Precedence {
  /** For each task, those that it waits for. One may be named twice. */
  final int[][] earlier;

  /** For each task, those that wait for it. */
  final int[][] later;

  Precedence(int[][] earlier) {
    this.earlier = earlier;
    this.later = inverted(earlier, earlier.length);
  }

  /** Turns lists of numbers below the count into, for each number, the lists that hold it. */
  static int[][] inverted(int[][] lists, int count) {
    int[] left = new int[count];
    for (int[] list : lists) {
      for (int member : list) {
        left[member]++;
      }
    }
    int[][] holders = new int[count][];
    Arrays.setAll(holders, member -> new int[left[member]]);
    for (int list = lists.length - 1; list >= 0; list--) {
      for (int member : lists[list]) {
        holders[member][--left[member]] = list;
      }
    }
    return holders;
  }

  int size() {
    return earlier.length;
  }

  /** Returns, for each task, how many it waits for. */
  int[] waitCounts() {
    int[] counts = new int[size()];
    Arrays.setAll(counts, task -> earlier[task].length);
    return counts;
  }

  /**
   * Kahn's algorithm: of the ready tasks, the lowest tier goes first, then the lowest number. Tasks
   * on or behind a cycle are left out.
   */
  int[] order(int[] tiers) {
    int[] waitingFor = waitCounts();
    TaskQueue ready = new TaskQueue();
    for (int task = 0; task < size(); task++) {
      if (waitingFor[task] == 0) {
        ready.add(tiers[task], task);
      }
    }
    int[] order = new int[size()];
    int count = 0;
    while (!ready.isEmpty()) {
      int task = ready.remove();
      order[count++] = task;
      for (int next : later[task]) {
        if (--waitingFor[next] == 0) {
          ready.add(tiers[next], next);
        }
      }
    }
    return Arrays.copyOf(order, count);
  }

  /** Returns one cycle, in running order, given an {@link #order} that left tasks out. */
  List<Integer> cycle(int[] order) {
    boolean[] ordered = new boolean[size()];
    Arrays.stream(order).forEach(task -> ordered[task] = true);
    int task = size() - 1;
    while (ordered[task]) {
      task--;
    }
    // Every task left out waits for another that was, so walking back must come round.
    Set<Integer> walked = new LinkedHashSet<>();
    while (walked.add(task)) {
      task = Arrays.stream(earlier[task]).filter(other -> !ordered[other]).max().orElseThrow();
    }
    List<Integer> path = new ArrayList<>(walked);
    return path.subList(path.indexOf(task), path.size()).reversed();
  }
}
