package io.benday.ops.control;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies a subgraph's nodes into another graph, once or for one trip after another. */
final class Inlining {
  private final Emitter target;
  private final Graph subgraph;
  private final UnaryOperator<List<Value>> simplifier;
  private final Map<Value, Value> copies = new HashMap<>();
  private final Map<Node, List<Value>> lastReads = new HashMap<>();

  /** The simplifier is given each new node's outputs, and returns what is to stand for them. */
  Inlining(Emitter target, Graph subgraph, UnaryOperator<List<Value>> simplifier) {
    this.target = target;
    this.subgraph = subgraph;
    this.simplifier = simplifier;
  }

  static List<Value> of(Emitter target, Graph subgraph, List<Value> parameters) {
    return new Inlining(target, subgraph, UnaryOperator.identity()).emit(parameters);
  }

  /** Emits the nodes on a value for each parameter, and returns the outputs. */
  List<Value> emit(List<Value> parameters) {
    pair(subgraph.parameters(), parameters);
    Scheduler.quickSchedule(subgraph).forEach(this::emit);
    return subgraph.outputs().stream().map(output -> copyOf(output.value())).toList();
  }

  private void emit(Node node) {
    List<Value> reads = node.reads().stream().map(this::copyOf).toList();
    if (reads.equals(lastReads.put(node, reads))
        && target.ops().isPure(node)
        && node.subgraphs().isEmpty()) {
      return; // Work on the weights alone, such as a transpose, serves every trip.
    }
    List<@Nullable Value> inputs = new ArrayList<>();
    for (Value input : node.inputs()) {
      inputs.add(input == null ? null : copyOf(input));
    }
    List<Value> outputs =
        target
            .op(node.op(), inputs)
            .with(node.attributes())
            .capturing(node.captures().stream().map(this::copyOf).toList())
            .outputs(node.outputs().size());
    if (!node.name().isEmpty()) {
      outputs.stream()
          .findFirst()
          .flatMap(Value::producer)
          .ifPresent(copy -> copy.setName(node.name()));
    }
    pair(node.outputs(), simplifier.apply(outputs));
  }

  private void pair(List<Value> inner, List<Value> outer) {
    for (int index = 0; index < inner.size(); index++) {
      copies.put(inner.get(index), outer.get(index));
    }
  }

  private Value copyOf(Value inner) {
    return copies.computeIfAbsent(inner, _ -> target.constant(inner.initializer().orElseThrow()));
  }
}
