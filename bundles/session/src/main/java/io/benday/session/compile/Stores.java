package io.benday.session.compile;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.TensorLocations;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.plugin.Options;
import java.util.List;

/** What a compiled graph writes to remote buffers. */
final class Stores {
  private Stores() {}

  static List<Transfer> of(Graph graph) {
    return graph.nodes().stream()
        .flatMap(node -> Transfer.of(node).stream())
        .filter(transfer -> transfer.kind() == Transfer.Kind.REMOTE_STORE)
        .toList();
  }

  /** Returns the variables and state that stores, and not updates, give their next data. */
  static List<Value> targetsIn(Graph graph) {
    return of(graph).stream().flatMap(store -> store.holds().stream()).map(graph::value).toList();
  }

  /** Refuses a graph that would write a tensor anywhere but where the session keeps it. */
  static void requireLocations(Graph graph, Options options) {
    TensorLocations locations = new TensorLocations(options);
    for (Graph.Update update : graph.updates()) {
      if (locations.isOffChip(update.target().name(), update.target().tensorType())) {
        throw new InvalidInputException(
            "the options keep '%s' off chip, but no pass stores it there; leave the pass that streams tensors on"
                .formatted(update.target().name()));
      }
    }
    for (Value target : targetsIn(graph)) {
      if (!locations.isOffChip(target.name(), target.tensorType())) {
        throw new InvalidInputException(
            "the graph stores '%s' in a remote buffer, but the options keep it on chip; use the options that it was compiled with"
                .formatted(target.name()));
      }
    }
  }
}
