package io.benday.internal.compiler;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Differentiable;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.TrainingAware;
import io.benday.tensor.TensorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out where gradients can flow, without building any. */
public final class GradientFlow {
  private GradientFlow() {}

  /** Returns the values that the loss has a gradient for, the loss among them. */
  public static Set<Value> reaching(OpCatalog ops, Value loss) {
    return reaching(ops, List.of(loss));
  }

  /** Returns the values that any of these has a gradient for, themselves included. */
  public static Set<Value> reaching(OpCatalog ops, List<Value> results) {
    Set<Value> reached = new HashSet<>(results);
    Set<Node> visited = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      Node producer = pending.remove().producer().orElse(null);
      if (producer != null && visited.add(producer)) {
        differentiableReads(ops, producer).stream().filter(reached::add).forEach(pending::add);
      }
    }
    return reached;
  }

  /** Returns the inputs and captures that a node passes gradients on to. */
  public static List<Value> differentiableReads(OpCatalog ops, Node node) {
    List<Value> reads = new ArrayList<>();
    for (int input = 0; input < node.inputCount(); input++) {
      if (flowsTo(ops, node, input)) {
        reads.add(node.input(input));
      }
    }
    if (!node.captures().isEmpty()) {
      node.subgraphs().values().forEach(subgraph -> addCaptures(ops, node, subgraph, reads));
    }
    return reads;
  }

  private static void addCaptures(OpCatalog ops, Node node, Graph subgraph, List<Value> reads) {
    Set<Value> reached =
        reaching(ops, subgraph.outputs().stream().map(Graph.Output::value).toList());
    List<Value> outer = node.captures();
    List<Value> inner = subgraph.captures();
    for (int index = 0; index < inner.size(); index++) {
      if (reached.contains(inner.get(index)) && mayHoldFloats(outer.get(index))) {
        reads.add(outer.get(index));
      }
    }
  }

  /**
   * Returns whether a node passes a gradient on to an input. An op without a rule is taken to, so
   * that the missing rule is reported, and no weight silently goes untrained.
   */
  public static boolean flowsTo(OpCatalog ops, Node node, int input) {
    OpDefinition definition = ops.definition(node);
    return node.hasInput(input)
        && mayHoldFloats(node.input(input))
        && !(definition instanceof TrainingAware aware
            && ops.consult(node, () -> aware.isRunningState(input)))
        && (!(definition instanceof Differentiable rule)
            || ops.consult(node, () -> rule.isDifferentiable(input)));
  }

  private static boolean mayHoldFloats(Value value) {
    return !(value.type() instanceof TensorType type)
        || (type.dataType().isFloating() && !type.dataType().isNarrow());
  }
}
