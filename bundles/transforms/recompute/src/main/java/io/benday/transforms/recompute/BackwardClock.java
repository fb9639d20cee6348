package io.benday.transforms.recompute;

import io.benday.ir.Node;
import io.benday.ir.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Tells how far the backward pass of one stage has come. Its longest path is the clock, and ticks
 * once for each node on it. Every other node is due as late as it can run without delaying a
 * gradient: much of a gradient rule reads forward values alone, and could run far too early.
 *
 * <p>Due times rise along every edge, so waiting for an earlier tick can never close a cycle.
 */
final class BackwardClock {
  /** For each node, the number of nodes on the longest path to it. In running order. */
  private final LinkedHashMap<Node, Integer> earliest = new LinkedHashMap<>();

  private final Map<Node, Integer> due = new HashMap<>();
  private final List<Node> ticks = new ArrayList<>();

  /** Takes a stage's nodes in running order, and picks those that come after the forward pass. */
  BackwardClock(List<Node> stage) {
    for (Node node : stage) {
      int time = latestBefore(node).map(before -> earliestOf(before) + 1).orElse(0);
      if (time > 0 || node.settings().role() != Role.FORWARD) {
        earliest.put(node, time);
      }
    }
    Optional<Node> last = Optional.empty();
    for (Node node : earliest.sequencedKeySet().reversed()) {
      if (node.settings().role() == Role.BACKWARD && !due.containsKey(node)) {
        due.put(node, earliestOf(node));
        last =
            last.filter(other -> earliestOf(other) >= earliestOf(node)).or(() -> Optional.of(node));
      }
      Integer time = due.get(node);
      if (time != null) {
        predecessors(node).forEach(before -> due.merge(before, time - 1, Math::min));
      }
    }
    for (Optional<Node> tick = last; tick.isPresent(); tick = latestBefore(tick.get())) {
      ticks.add(tick.get());
    }
  }

  /** Returns whether a node is part of the backward pass, or waits for a part of it. */
  boolean isLate(Node node) {
    return earliest.containsKey(node);
  }

  /** Returns the time by which a backward node must be able to run. */
  int dueTime(Node node) {
    return due.getOrDefault(node, 0);
  }

  /** Returns the node after which it is that time. At time 0 there is none. */
  Optional<Node> tickBefore(int time) {
    return time == 0 || time > ticks.size()
        ? Optional.empty()
        : Optional.of(ticks.get(ticks.size() - time));
  }

  private int earliestOf(Node node) {
    return earliest.getOrDefault(node, 0);
  }

  private Optional<Node> latestBefore(Node node) {
    Node latest = null;
    for (Node before : predecessors(node)) {
      if (latest == null || earliestOf(before) > earliestOf(latest)) {
        latest = before;
      }
    }
    return Optional.ofNullable(latest);
  }

  private List<Node> predecessors(Node node) {
    List<Node> all = ForwardPass.producersOf(node);
    all.addAll(node.orderedAfter());
    all.removeIf(before -> !isLate(before));
    return all;
  }
}
