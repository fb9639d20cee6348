package io.benday.transforms.remotesetup;

import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists exchange nodes in the order in which they were added, but each after those that it must
 * follow. A schedule would not do: priorities, or a replaced producer, may hold a store back.
 */
final class WrittenOrder {
  private record Visit(Node node, Iterator<Node> predecessors) {
    static Visit of(Node node) {
      Stream<Node> producers = node.reads().stream().flatMap(read -> read.producer().stream());
      return new Visit(
          node, Stream.concat(producers, node.orderedAfter().stream()).toList().iterator());
    }
  }

  private WrittenOrder() {}

  static List<Node> ofExchanges(Graph graph) {
    List<Node> order = new ArrayList<>();
    Set<Node> seen = new HashSet<>();
    Deque<Visit> path = new ArrayDeque<>();
    for (Node root : graph.nodes()) {
      if (Transfer.isExchange(root) && seen.add(root)) {
        path.push(Visit.of(root));
      }
      while (!path.isEmpty()) {
        Visit visit = path.getFirst();
        if (visit.predecessors.hasNext()) {
          Node earlier = visit.predecessors.next();
          if (seen.add(earlier)) {
            path.push(Visit.of(earlier));
          }
        } else if (Transfer.isExchange(path.pop().node)) {
          order.add(visit.node);
        }
      }
    }
    return order;
  }
}
