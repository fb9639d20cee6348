package io.benday.ops.control;

import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Known;
import io.benday.op.NodeDraft;
import io.benday.op.OpCatalog;
import io.benday.op.Stochastic;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Gives the random ops in subgraphs their keys. The owner's key comes in as a capture, and each op
 * adds a number of its own and, in a loop, that of the trip.
 */
final class SubgraphKeys {
  private SubgraphKeys() {}

  /**
   * Emits the node anew with subgraphs that draw from its key; or nothing, if none of them draws.
   */
  static List<Value> rebuild(
      Expansion parts, List<Known> parameters, Supplier<Value> key, boolean training) {
    Node owner = parts.node();
    NodeDraft rebuilt = parts.op(owner.op(), owner.inputs()).with(owner.attributes());
    boolean draws = false;
    for (Map.Entry<String, Graph> entry : owner.subgraphs().entrySet()) {
      Graph subgraph = parts.ops().specialised(entry.getValue(), parameters);
      Value captured =
          subgraph.addCapture(
              subgraph.freshName("key"), TensorType.of(DataType.INT64, Shape.UNKNOWN));
      drawAll(parts.ops(), subgraph, captured, training);
      draws |= captured.isUsed();
      rebuilt.with(entry.getKey(), subgraph);
    }
    return draws
        ? rebuilt
            .capturing(ControlOp.joined(owner.captures(), List.of(key.get())))
            .outputs(parts.outputCount())
        : List.of();
  }

  private static void drawAll(OpCatalog ops, Graph subgraph, Value key, boolean training) {
    Deque<Node> pending = new ArrayDeque<>(subgraph.nodes());
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (ops.definition(node) instanceof Stochastic op) {
        Optional<List<Node>> added =
            Expansion.expand(
                ops,
                subgraph,
                node,
                parts -> op.draw(parts, () -> keyOf(parts, subgraph, key), training));
        if (op instanceof SpelledAsLoop) {
          added.ifPresent(pending::addAll);
        }
      }
    }
  }

  private static Value keyOf(Expansion parts, Graph subgraph, Value outer) {
    long seed =
        switch (parts.attributes().asMap().get("seed")) {
          case Attribute.OfInt(long own) -> own;
          case Attribute.OfFloat(float own) -> Float.floatToIntBits(own);
          case null, default -> 0;
        };
    List<Value> words =
        new ArrayList<>(
            List.of(outer, parts.longs(seed, parts.node().output(0).name().hashCode())));
    if (ControlOp.inputCount(subgraph) > 0) {
      words.add(parts.reshape(subgraph.parameters().getFirst(), 1));
    }
    return parts.op(OpId.onnx("Concat"), words).with("axis", 0).output();
  }
}
