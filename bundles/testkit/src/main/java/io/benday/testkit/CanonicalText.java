package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.ir.Value;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Prints a graph so that two which differ only in names and order come out the same. Results and
 * constants are numbered as they are met on a walk back from the outputs.
 */
final class CanonicalText {
  private final Graph graph;
  private final Set<Value> numbered = new HashSet<>();

  private CanonicalText(Graph graph) {
    this.graph = graph;
  }

  static String of(Graph original) {
    Graph graph = original.copy();
    CanonicalText walk = new CanonicalText(graph);
    graph.outputs().stream()
        .sorted(Comparator.comparing(Graph.Output::name))
        .forEach(output -> walk.numberFrom(output.value()));
    graph.updates().stream()
        .sorted(Comparator.comparing(update -> update.target().name()))
        .forEach(update -> walk.numberFrom(update.value()));
    for (Node node : graph.nodes()) {
      node.setName("");
      node.outputs().forEach(walk::numberFrom);
      node.reads().forEach(walk::numberFrom);
    }
    // Nodes are sorted by their lines, so an opset statement would lose its meaning.
    return GraphText.print(graph)
        .lines()
        .filter(line -> !line.matches("(format|opset|graph) .*"))
        .sorted()
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private void numberFrom(Value start) {
    Deque<Value> pending = new ArrayDeque<>();
    pending.add(start);
    while (!pending.isEmpty()) {
      Value value = pending.remove();
      boolean nameless = value.kind() == Value.Kind.RESULT || value.kind() == Value.Kind.CONSTANT;
      if (nameless && numbered.add(value)) {
        graph.rename(value, "_" + numbered.size());
        value.producer().ifPresent(node -> pending.addAll(node.reads()));
      }
    }
  }
}
