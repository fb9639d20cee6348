package io.benday.ops.control;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Expansion;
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

  /** Emits the nodes of a subgraph that has no inputs, and returns its outputs. */
  static List<Value> of(Expansion parts, Graph subgraph) {
    Inlining inlining = new Inlining(parts);
    inlining.pair(subgraph.captures(), parts.node().captures());
    Scheduler.schedule(subgraph).forEach(inlining::emit);
    return subgraph.outputs().stream().map(output -> inlining.copyOf(output.value())).toList();
  }

  private void emit(Node node) {
    List<@Nullable Value> inputs = new ArrayList<>();
    for (Value input : node.inputs()) {
      inputs.add(input == null ? null : copyOf(input));
    }
    pair(
        node.outputs(),
        parts.op(node.op(), inputs).with(node.attributes()).outputs(node.outputs().size()));
    node.captures().forEach(capture -> parts.emitted().getLast().addCapture(copyOf(capture)));
  }

  private void pair(List<Value> inner, List<Value> outer) {
    for (int index = 0; index < inner.size(); index++) {
      copies.put(inner.get(index), outer.get(index));
    }
  }

  private Value copyOf(Value inner) {
    return copies.computeIfAbsent(
        inner,
        _ ->
            parts.constant(
                inner
                    .initializer()
                    .orElseThrow(() -> parts.invalid("a branch has the input " + inner))));
  }
}
