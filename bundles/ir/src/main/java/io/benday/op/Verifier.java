package io.benday.op;

import io.benday.error.BendayException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what every pass may assume of a graph, and must leave true. */
public final class Verifier {
  private final Graph graph;
  private final OpCatalog ops;

  private Verifier(Graph graph, OpCatalog ops) {
    this.graph = graph;
    this.ops = ops;
  }

  /**
   * Checks a graph and its subgraphs, and changes nothing.
   *
   * @throws InvalidModelException at the first fault, naming the node or the value
   * @throws io.benday.error.UnsupportedModelException if a node has no definition
   */
  public static void verify(Graph graph, OpCatalog ops) {
    Verifier verifier = new Verifier(graph, ops);
    graph.nodes().forEach(verifier::checkEdges);
    graph.sources().forEach(verifier::checkSource);
    for (Node node : Scheduler.quickSchedule(graph)) {
      verifier.checkTypes(node);
      verifier.checkSubgraphs(node);
    }
    graph.outputs().forEach(verifier::checkOutput);
    graph.updates().forEach(verifier::checkUpdate);
  }

  private void checkEdges(Node node) {
    List<@Nullable Value> operands = new ArrayList<>(node.inputs());
    operands.addAll(node.captures());
    for (int index = 0; index < operands.size(); index++) {
      Value read = operands.get(index);
      if (read != null && !graph.contains(read)) {
        throw fault("%s reads '%s', which is not in the graph", node, read.name());
      }
      if (read != null && !read.uses().contains(new Value.Use(node, index))) {
        throw fault("%s reads '%s', but is not among its uses", node, read.name());
      }
    }
    node.outputs().forEach(this::checkUses);
  }

  private void checkUses(Value value) {
    for (Value.Use use : value.uses()) {
      if (!graph.contains(use.node())) {
        throw fault("'%s' is read by %s, which is not in the graph", value.name(), use.node());
      }
    }
  }

  private void checkSource(Value source) {
    checkUses(source);
    ValueType held = source.initializer().<ValueType>map(Tensor::type).orElse(ValueType.unknown());
    // An input's default stands aside when the input is specialised to what is fed.
    if (source.kind() != Value.Kind.INPUT && !source.type().isCompatibleWith(held)) {
      throw fault("'%s' is of type %s, but holds %s", source.name(), source.type(), held);
    }
  }

  private void checkTypes(Node node) {
    List<ValueType> inferred = ops.infer(Operands.of(node));
    for (int index = 0; index < inferred.size(); index++) {
      Value output = node.output(index);
      if (!output.type().isCompatibleWith(inferred.get(index))) {
        throw fault(
            "%s: output '%s' is marked %s, but the op gives %s",
            node, output.name(), output.type(), inferred.get(index));
      }
    }
  }

  private void checkSubgraphs(Node node) {
    node.attributes()
        .asMap()
        .forEach(
            (name, attribute) -> {
              if (attribute instanceof Attribute.OfGraph(Graph subgraph)) {
                try {
                  checkCaptures(node.captures(), subgraph.captures());
                  verify(subgraph, ops);
                } catch (BendayException e) {
                  throw e.at(node + ", subgraph '" + name + "'");
                }
              }
            });
  }

  private static void checkCaptures(List<Value> given, List<Value> taken) {
    if (given.size() != taken.size()) {
      throw fault("it has %d captures, but the node gives %d", taken.size(), given.size());
    }
    for (int index = 0; index < given.size(); index++) {
      // A subgraph is compiled for the shapes that it meets, so those that it declares are hints.
      if (!given.get(index).type().isCompatibleWith(taken.get(index).type().withoutShapes())) {
        throw fault("capture %s is given %s", taken.get(index), given.get(index));
      }
    }
  }

  private void checkOutput(Graph.Output output) {
    if (!graph.contains(output.value())) {
      throw fault("the value of output '%s' is not in the graph", output.name());
    }
  }

  private void checkUpdate(Graph.Update update) {
    Value target = update.target();
    Value value = update.value();
    if (target.kind() != Value.Kind.VARIABLE && target.kind() != Value.Kind.STATE) {
      throw fault("'%s' is updated, but is no variable and no state", target.name());
    }
    if (!target.type().isCompatibleWith(value.type())) {
      String from = value.producer().map(node -> ", from " + node).orElse("");
      throw fault("%s cannot be updated with %s%s", target, value, from);
    }
  }

  @SuppressWarnings(
      "AnnotateFormatMethod") // The annotation would be this bundle's only dependency.
  private static InvalidModelException fault(String format, Object... arguments) {
    return new InvalidModelException(format.formatted(arguments));
  }
}
