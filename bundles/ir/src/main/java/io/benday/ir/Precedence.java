package io.benday.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** Orders numbered tasks under "before" rules. It knows nothing of the IR. */
final class Precedence {
  private final List<List<Integer>> successors = new ArrayList<>();
  private final double[] priorities;

  /** Takes one priority for each task. */
  Precedence(double[] priorities) {
    this.priorities = priorities;
    for (int task = 0; task < priorities.length; task++) {
      successors.add(new ArrayList<>(2));
    }
  }

  void require(int earlier, int later) {
    successors.get(earlier).add(later);
  }

  /**
   * Kahn's algorithm: of the ready tasks, the highest priority goes first, then the lowest number.
   * Tasks on or behind a cycle are left out.
   */
  int[] order() {
    int[] waitingFor = new int[priorities.length];
    successors.forEach(later -> later.forEach(task -> waitingFor[task]++));
    PriorityQueue<Integer> ready =
        new PriorityQueue<>(
            Comparator.<Integer>comparingDouble(task -> 0 - priorities[task])
                .thenComparingInt(task -> task));
    for (int task = 0; task < waitingFor.length; task++) {
      if (waitingFor[task] == 0) {
        ready.add(task);
      }
    }
    int[] order = new int[priorities.length];
    int count = 0;
    while (!ready.isEmpty()) {
      int task = ready.remove();
      order[count++] = task;
      for (int later : successors.get(task)) {
        if (--waitingFor[later] == 0) {
          ready.add(later);
        }
      }
    }
    return Arrays.copyOf(order, count);
  }

  /** Returns one cycle, in running order, given an {@link #order} that left tasks out. */
  List<Integer> cycle(int[] order) {
    boolean[] ordered = new boolean[priorities.length];
    Arrays.stream(order).forEach(task -> ordered[task] = true);
    // Every task left out waits for another that was, so walking back must come round.
    int[] waitsFor = new int[priorities.length];
    int task = 0;
    for (int earlier = 0; earlier < ordered.length; earlier++) {
      if (!ordered[earlier]) {
        task = earlier;
        for (int later : successors.get(earlier)) {
          waitsFor[later] = earlier;
        }
      }
    }
    Set<Integer> walked = new LinkedHashSet<>();
    while (walked.add(task)) {
      task = waitsFor[task];
    }
    List<Integer> path = new ArrayList<>(walked);
    return path.subList(path.indexOf(task), path.size()).reversed();
  }
}
