package io.benday.session.train;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.op.TrainingAware;

/** Switches a graph's nodes from their training behaviour to that of inference. */
final class InferenceForm {
  private InferenceForm() {}

  /** Returns a copy, with its types inferred. */
  static Graph of(Graph source, OpCatalog ops) {
    Graph graph = source.copy();
    ops.inferTypes(graph);
    return switched(graph, ops);
  }

  private static Graph switched(Graph graph, OpCatalog ops) {
    for (Node node : graph.nodes()) {
      node.subgraphs()
          .forEach(
              (name, subgraph) ->
                  node.setAttributes(node.attributes().with(name, switched(subgraph.copy(), ops))));
      if (ops.definition(node) instanceof TrainingAware aware) {
        Expansion.expand(ops, graph, node, aware::forInference);
      }
    }
    return graph;
  }
}
