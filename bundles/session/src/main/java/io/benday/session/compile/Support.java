package io.benday.session.compile;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.op.OpCatalog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds what a graph needs and the installed bundles lack. */
public final class Support {
  private Support() {}

  /** Returns a line for each unknown op, and for each node whose op declines it. */
  public static List<String> unsupported(Graph graph, OpCatalog ops) {
    List<String> missing = new ArrayList<>(unknownOps(graph, ops));
    for (Node node : Scheduler.quickSchedule(graph.copy())) {
      if (ops.find(node.op()).isPresent()) {
        try {
          ops.inferTypes(node);
        } catch (UnsupportedModelException e) {
          missing.add(Objects.requireNonNull(e.getMessage()));
        } catch (InvalidModelException _) {
          // A faulty node lacks no support. Opening a session reports it.
        }
      }
    }
    return List.copyOf(missing);
  }

  /** Throws one error that names every unknown op. */
  public static void requireOps(Graph graph, OpCatalog ops) {
    List<String> unknown = unknownOps(graph, ops);
    if (!unknown.isEmpty()) {
      throw new UnsupportedModelException(
          "no installed bundle provides "
              + String.join("; ", unknown)
              + ". Install a plug-in that does, or export the model without "
              + (unknown.size() == 1 ? "it" : "them")
              + ops.registry().faults().stream()
                  .map(fault -> "; note that " + fault)
                  .collect(Collectors.joining()));
    }
  }

  private static List<String> unknownOps(Graph graph, OpCatalog ops) {
    Set<String> unknown = new TreeSet<>();
    Deque<Graph> pending = new ArrayDeque<>(List.of(graph));
    while (!pending.isEmpty()) {
      for (Node node : pending.remove().nodes()) {
        OpId op = node.op();
        if (ops.find(op).isEmpty()) {
          unknown.add(
              "op %s of domain %s at version %d".formatted(op.type(), op.domain(), op.version()));
        }
        for (Attribute attribute : node.attributes().asMap().values()) {
          if (attribute instanceof Attribute.OfGraph(Graph subgraph)) {
            pending.add(subgraph);
          }
        }
      }
    }
    return List.copyOf(unknown);
  }
}
