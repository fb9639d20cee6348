package io.benday.session.train;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import java.util.SortedMap;

/** Moves the weights that subgraphs keep for themselves to the main graph, where they can train. */
final class SubgraphWeights {
  private SubgraphWeights() {}

  /** Edits the graph, and copies of its subgraphs, which then capture their weights. */
  static void hoist(Graph graph) {
    for (Node node : graph.nodes()) {
      SortedMap<String, Graph> subgraphs = node.subgraphs();
      subgraphs.replaceAll((_, subgraph) -> subgraph.copy());
      for (Graph subgraph : subgraphs.values()) {
        hoist(subgraph);
        for (Value source : subgraph.sources()) {
          Tensor data = source.initializer().orElse(null);
          if (data != null && data.dataType().isFloating() && data.shape().rank() > 0) {
            node.addCapture(graph.addConstant(graph.freshName(source.name()), data));
            subgraphs
                .values()
                .forEach(each -> each.addCapture(each.freshName(source.name()), data.type()));
            subgraph.replaceUses(source, subgraph.captures().getLast());
            subgraph.remove(source);
          }
        }
      }
      subgraphs.forEach(
          (name, subgraph) -> node.setAttributes(node.attributes().with(name, subgraph)));
    }
  }
}
