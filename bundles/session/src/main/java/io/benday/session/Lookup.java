package io.benday.session;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.session.run.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Answers what {@link Builder} and {@link Ir} ask about the graph that a user is editing. */
final class Lookup {
  private static final int SUGGESTIONS = 3;

  private Lookup() {}

  /** Returns what is behind the output of that name, or else the value of that name. */
  static Value value(Graph graph, String name) {
    return graph
        .findOutput(name)
        .map(Graph.Output::value)
        .or(() -> graph.findValue(name))
        .orElseThrow(() -> unknown(graph, name));
  }

  private static InvalidModelException unknown(Graph graph, String name) {
    List<String> names = new ArrayList<>();
    graph.sources().forEach(source -> names.add(source.name()));
    graph.nodes().forEach(node -> node.outputs().forEach(value -> names.add(value.name())));
    String hint =
        names.isEmpty()
            ? "the graph has none yet"
            : "the nearest names are " + Names.nearest(name, names, SUGGESTIONS);
    return new InvalidModelException("no value is named '" + name + "'; " + hint);
  }

  /**
   * Returns whether the nodes are one, or data edges and constraints lead from one to the other.
   */
  static boolean leadsTo(Node from, Node to) {
    Set<Node> reached = new HashSet<>(Set.of(from));
    Deque<Node> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty() && !reached.contains(to)) {
      Node node = pending.remove();
      List<Node> next = new ArrayList<>(node.orderedBefore());
      node.outputs().forEach(output -> output.uses().forEach(use -> next.add(use.node())));
      for (Node later : next) {
        if (reached.add(later)) {
          pending.add(later);
        }
      }
    }
    return reached.contains(to);
  }
}
