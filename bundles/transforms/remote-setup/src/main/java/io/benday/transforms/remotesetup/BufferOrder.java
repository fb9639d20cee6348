package io.benday.transforms.remotesetup;

import io.benday.error.InvalidModelException;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.remote.RemoteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one buffer's transfers in the order given. Loads between two stores stay free. */
final class BufferOrder {
  private final Graph graph;
  private final int id;
  private final List<Node> loadsSinceStore = new ArrayList<>();
  private @Nullable Node lastStore;

  BufferOrder(Graph graph, int id) {
    this.graph = graph;
    this.id = id;
  }

  void add(Node node, Transfer.Kind kind) {
    if (lastStore != null) {
      order(lastStore, node);
    }
    if (kind == Transfer.Kind.REMOTE_STORE) {
      loadsSinceStore.forEach(load -> order(load, node));
      loadsSinceStore.clear();
      lastStore = node;
    } else {
      loadsSinceStore.add(node);
    }
  }

  private void order(Node earlier, Node later) {
    if (earlier.equals(later)) {
      return;
    }
    // Stages work on different micro-batches, so one would see another micro-batch's store.
    if (graph.isPipelined() && !earlier.settings().stage().equals(later.settings().stage())) {
      throw new InvalidModelException(
          "remote buffer %s is stored to, and used in two pipeline stages, by %s and %s; keep its transfers in one stage"
              .formatted(RemoteBuffer.nameOf(id), earlier, later));
    }
    graph.constrain(earlier, later);
  }
}
