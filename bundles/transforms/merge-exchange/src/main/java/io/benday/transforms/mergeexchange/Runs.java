package io.benday.transforms.mergeexchange;

import io.benday.internal.compiler.Transfer;
import io.benday.ir.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the runs of transfers that may become one op. Only Init nodes lie between the members of a
 * run, and each can move before or after all of them, so merging makes no cycle.
 */
final class Runs {
  private final List<List<Node>> closed = new ArrayList<>();
  private Set<Node> open = new LinkedHashSet<>();

  /** The Init nodes that constraints keep after a member of the open run. */
  private Set<Node> lateInits = new HashSet<>();

  private Runs() {}

  /** Returns the runs of two or more, each in the schedule's order. */
  static List<List<Node>> in(List<Node> schedule, Predicate<Node> mergeable) {
    Runs runs = new Runs();
    for (Node node : schedule) {
      if (node.is(Transfer.INIT)) {
        runs.passInit(node);
      } else if (mergeable.test(node)) {
        runs.add(node);
      } else {
        runs.close();
      }
    }
    runs.close();
    return runs.closed;
  }

  private void passInit(Node init) {
    if (init.orderedAfter().stream().anyMatch(this::isOpenOrLate)) {
      lateInits.add(init);
    }
  }

  private void add(Node node) {
    boolean joins =
        open.stream().limit(1).allMatch(first -> first.settings().mayMergeWith(node.settings()))
            && node.orderedAfter().stream().noneMatch(lateInits::contains)
            && node.reads().stream()
                .flatMap(read -> read.producer().stream())
                .noneMatch(this::isOpenOrLate);
    if (!joins) {
      close();
    }
    open.add(node);
  }

  private boolean isOpenOrLate(Node node) {
    return open.contains(node) || lateInits.contains(node);
  }

  private void close() {
    if (open.size() > 1) {
      closed.add(List.copyOf(open));
    }
    if (!open.isEmpty()) {
      open = new LinkedHashSet<>();
      lateInits = new HashSet<>();
    }
  }
}
