package io.benday.op;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies a subgraph into the graph of the node that holds it. */
final class Inlining {
  private final Expansion parts;
  private final Map<Value, Value> copies = new HashMap<>();

  private Inlining(Expansion parts) {
    this.parts = parts;
  }

  static List<Value> of(Expansion parts, Graph subgraph, List<Value> arguments) {
    List<Value> parameters =
        subgraph.inputs().stream().filter(input -> input.initializer().isEmpty()).toList();
    if (parameters.size() != arguments.size()) {
      throw parts.invalid(
          "its subgraph has %d inputs, but is given %d"
              .formatted(parameters.size(), arguments.size()));
    }
    Inlining inlining = new Inlining(parts);
    inlining.pair(parameters, arguments);
    inlining.pair(subgraph.captures(), parts.node().captures());
    Scheduler.quickSchedule(subgraph).forEach(inlining::emit);
    return subgraph.outputs().stream().map(output -> inlining.copyOf(output.value())).toList();
  }

  private void emit(Node node) {
    List<@Nullable Value> inputs = new ArrayList<>();
    for (Value input : node.inputs()) {
      inputs.add(input == null ? null : copyOf(input));
    }
    pair(
        node.outputs(),
        parts
            .op(node.op(), inputs)
            .with(node.attributes())
            .capturing(node.captures().stream().map(this::copyOf).toList())
            .outputs(node.outputs().size()));
  }

  private void pair(List<Value> inner, List<Value> outer) {
    for (int index = 0; index < inner.size(); index++) {
      copies.put(inner.get(index), outer.get(index));
    }
  }

  private Value copyOf(Value inner) {
    return copies.computeIfAbsent(inner, _ -> parts.constant(inner.initializer().orElseThrow()));
  }
}
