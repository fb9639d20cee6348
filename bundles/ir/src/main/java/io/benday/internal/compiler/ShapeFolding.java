package io.benday.internal.compiler;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpCatalog;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Infers types, and folds as much as types depend on: {@link Foldable} ops, and arithmetic on small
 * constants. It serves where the compiler's passes do not reach, as within a subgraph.
 */
public final class ShapeFolding {
  /** Shapes, axes, pads and the sizes of a split have fewer elements than this. */
  private static final long MOST_ELEMENTS = 256;

  private static final int DEEPEST_NESTING = 64;

  private final OpCatalog ops;
  private final Graph graph;

  public ShapeFolding(OpCatalog ops, Graph graph) {
    this.ops = ops;
    this.graph = graph;
  }

  public static boolean isSmall(ValueType type) {
    return type instanceof TensorType tensor
        && tensor.isStatic()
        && tensor.shape().size() <= MOST_ELEMENTS;
  }

  /**
   * Folds every node. One that its operands do not fit gets unknown types, since it may lie on a
   * path that is never taken; if it does run, it reports the fault then.
   */
  public void foldAll() {
    for (Node node : Scheduler.quickSchedule(graph)) {
      try {
        fold(node, 0);
      } catch (InvalidModelException | InvalidInputException | UnsupportedModelException _) {
        node.outputs().forEach(output -> output.setType(ValueType.unknown()));
      }
    }
  }

  /** Folds the node that gives these values, and returns those that stand for them afterwards. */
  public List<Value> folded(List<Value> results) {
    List<String> pins = new ArrayList<>();
    for (Value result : results) {
      pins.add(graph.freshName("pin"));
      graph.addOutput(pins.getLast(), result, ValueType.unknown());
    }
    results.stream().findFirst().flatMap(Value::producer).ifPresent(node -> fold(node, 0));
    List<Value> folded =
        pins.stream().map(pin -> graph.findOutput(pin).orElseThrow().value()).toList();
    pins.forEach(graph::removeOutput);
    return folded;
  }

  private void fold(Node node, int nesting) {
    ops.inferTypes(node);
    if (nesting > DEEPEST_NESTING || !ops.isPure(node) || !node.settings().isPrunable()) {
      return;
    }
    Optional<List<Node>> simpler =
        ops.definition(node) instanceof Foldable foldable
            ? Expansion.expand(ops, graph, node, foldable::fold)
            : Optional.empty();
    if (simpler.isPresent()) {
      simpler.get().forEach(added -> fold(added, nesting + 1));
    } else if (isSmallAndConstant(node)) {
      Expansion.expand(ops, graph, node, this::computed);
    }
  }

  private static boolean isSmallAndConstant(Node node) {
    return node.reads().stream()
            .allMatch(read -> read.constant().isPresent() && isSmall(read.type()))
        && node.outputs().stream().allMatch(output -> isSmall(output.type()))
        && node.subgraphs().isEmpty();
  }

  private List<Value> computed(Expansion parts) {
    Node node = parts.node();
    try {
      return new Evaluator(ops)
          .evaluate(List.of(node), Map.of(), node.outputs()).stream()
              .map(result -> parts.constant((Tensor) result))
              .toList();
    } catch (BendayException _) {
      return List.of(); // The node stays, and reports the same fault if it ever runs.
    }
  }
}
