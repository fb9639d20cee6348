package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.plugin.Registry;

/** The extensions on the test class path, found once. */
final class Installed {
  static final OpCatalog OPS = new OpCatalog(Registry.discover(Installed.class.getClassLoader()));

  private Installed() {}

  /** Tells a test that lacks an op from a device that does. */
  static void require(Graph graph, OpCatalog ops) {
    for (Node node : graph.nodes()) {
      if (ops.find(node.op()).isEmpty()) {
        throw new IllegalStateException(
            "the check needs op %s. Put its bundle on the test class path (io.benday:benday has all"
                    .formatted(node.op())
                + " of Benday's own), or pass its definition to with()");
      }
    }
  }
}
