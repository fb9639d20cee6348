package io.benday.session.compile;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.op.Verifier;
import io.benday.tensor.ValueType;
import java.util.Map;

/** Readies a graph that is to go through no pass for lowering. */
public final class PreparedGraph {
  private PreparedGraph() {}

  /** Returns a verified copy, with every type inferred. */
  public static Graph checked(Graph prepared, OpCatalog ops) {
    Support.requireOps(prepared, ops);
    Graph graph = prepared.copy();
    ops.inferTypes(graph);
    Verifier.verify(graph, ops);
    return graph;
  }

  /** Returns a verified copy whose inputs have the fed types, or else their default data. */
  public static Graph fed(Graph prepared, Map<String, ValueType> fed, OpCatalog ops) {
    Graph graph = prepared.copy();
    for (Value input : graph.inputs()) {
      ValueType type = fed.getOrDefault(input.name(), fed.get(Replicas.originalOf(input.name())));
      if (type == null) {
        graph.redefine(
            input,
            Value.Kind.CONSTANT,
            input
                .initializer()
                .orElseThrow(
                    () -> new InvalidInputException("input '" + input.name() + "' is missing")));
      } else if (type.isCompatibleWith(input.type())) {
        input.setType(type);
      } else {
        throw new InvalidInputException(
            "input '%s' is %s, but the IR was prepared for %s; prepare one for that shape"
                .formatted(input.name(), type, input.type()));
      }
    }
    for (String name : fed.keySet()) {
      if (graph.findValue(name).filter(value -> value.kind() == Value.Kind.CONSTANT).isPresent()) {
        throw new InvalidInputException(
            "input '%s' became a constant when the IR was prepared; give its shape there to feed it"
                .formatted(name));
      }
    }
    return checked(graph, ops);
  }
}
