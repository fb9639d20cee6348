package io.benday.session.compile;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.op.Stochastic;
import java.util.List;

/** The random numbers that a training graph draws. */
final class Draws {
  private Draws() {}

  /**
   * Refuses a node that draws in training and was given no key. Its kernel cannot tell that it is
   * training, so a dropout would silently drop nothing.
   */
  static void requireKeys(Graph graph, OpCatalog ops) {
    for (Node node : graph.nodes()) {
      if (ops.definition(node) instanceof Stochastic op) {
        Expansion.expand(
            ops,
            graph,
            node,
            parts -> {
              op.draw(parts, Draws::missingKey, /* training= */ true);
              return List.of();
            });
      }
    }
  }

  private static Value missingKey() {
    throw new UnsupportedModelException(
        "it draws random numbers in training, and has no key; the transform RandomKeys gives one,"
            + " and must be installed and switched on");
  }
}
