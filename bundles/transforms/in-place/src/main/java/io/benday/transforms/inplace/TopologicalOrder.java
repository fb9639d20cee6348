package io.benday.transforms.inplace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps numbered tasks in a valid order as edges are added, by Pearce and Kelly's method: an edge
 * that agrees with the order costs nothing, and another moves only tasks between its two ends.
 */
final class TopologicalOrder {
  record Edge(int earlier, int later) {}

  private final List<List<Integer>> successors = new ArrayList<>();
  private final List<List<Integer>> predecessors = new ArrayList<>();
  private final int[] position;
  private final int[] lastVisit;
  private final Budget budget;
  private int visit;

  /** The tasks start in the order of their numbers. */
  TopologicalOrder(int count, Budget budget) {
    this.position = IntStream.range(0, count).toArray();
    this.lastVisit = new int[count];
    this.budget = budget;
    for (int task = 0; task < count; task++) {
      successors.add(new ArrayList<>(2));
      predecessors.add(new ArrayList<>(2));
    }
  }

  int position(int task) {
    return position[task];
  }

  /** Adds an edge that the present order obeys. */
  void addObeyed(int earlier, int later) {
    successors.get(earlier).add(later);
    predecessors.get(later).add(earlier);
  }

  /** Adds all of the edges or, if they close a cycle or the budget ends, none. */
  boolean tryAdd(List<Edge> edges) {
    // Once a task has moved behind the last that it must follow, its other edges are obeyed.
    List<Edge> sorted = new ArrayList<>(edges);
    sorted.sort(Comparator.comparingInt(edge -> -position[edge.earlier]));
    int added = 0;
    try {
      while (added < sorted.size() && makeWayFor(sorted.get(added))) {
        Edge edge = sorted.get(added++);
        addObeyed(edge.earlier, edge.later);
      }
      return added == sorted.size();
    } finally {
      if (added < sorted.size()) {
        for (Edge edge : sorted.subList(0, added).reversed()) {
          successors.get(edge.earlier).removeLast();
          predecessors.get(edge.later).removeLast();
        }
      }
    }
  }

  private boolean makeWayFor(Edge edge) {
    int low = position[edge.later];
    int high = position[edge.earlier];
    if (high < low) {
      return true;
    }
    List<Integer> following = reach(edge.later, successors, low, high);
    if (lastVisit[edge.earlier] == visit) {
      return false;
    }
    List<Integer> moved = reach(edge.earlier, predecessors, low, high);
    moved.addAll(following);
    int[] places = moved.stream().mapToInt(task -> position[task]).toArray();
    Arrays.sort(places);
    for (int index = 0; index < places.length; index++) {
      position[moved.get(index)] = places[index];
    }
    return true;
  }

  /** Returns, in order, the tasks reached without leaving a range of positions. */
  private List<Integer> reach(int start, List<List<Integer>> neighbours, int low, int high) {
    List<Integer> reached = new ArrayList<>(List.of(start));
    lastVisit[start] = ++visit;
    for (int index = 0; index < reached.size(); index++) {
      List<Integer> next = neighbours.get(reached.get(index));
      budget.spend(1L + next.size());
      for (int task : next) {
        if (lastVisit[task] != visit && position[task] >= low && position[task] <= high) {
          lastVisit[task] = visit;
          reached.add(task);
        }
      }
    }
    reached.sort(Comparator.comparingInt(this::position));
    return reached;
  }
}
