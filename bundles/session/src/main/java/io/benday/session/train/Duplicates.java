package io.benday.session.train;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import java.util.regex.Pattern;

/**
 * PyTorch's exporter stores parameters that happen to be equal, such as fresh biases, only once,
 * and makes the others with Identity nodes. They are not tied, and training must move them apart.
 */
final class Duplicates {
  /** An Identity from the model's own code is named by its module's path. */
  private static final Pattern EXPORTERS_NODE = Pattern.compile("Identity_\\d+");

  private Duplicates() {}

  /** Returns a copy in which each such parameter is an initializer again, under its own name. */
  static Graph separated(Graph source) {
    Graph graph = source.copy();
    for (Node node : graph.nodes()) {
      if (!node.is("Identity") || !EXPORTERS_NODE.matcher(node.name()).matches()) {
        continue;
      }
      Value alias = node.output(0);
      Tensor data = node.input(0).initializer().orElse(null);
      if (data != null
          && data.dataType().isFloating()
          && data.shape().rank() > 0
          && !alias.isExported()) {
        Value own = graph.addConstant(graph.freshName(alias.name()), data);
        graph.replaceUses(alias, own);
        graph.remove(node);
        graph.rename(own, alias.name());
      }
    }
    return graph;
  }
}
