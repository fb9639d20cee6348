package io.benday.session.flow;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal;
import io.benday.session.run.Names;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes anchored tensors outputs of a source graph, which every pass then keeps. */
public final class Anchors {
  private static final String GRADIENT = TrainingGoal.gradientName("");
  private static final String ONE = TrainingGoal.hyperParameterName("one");
  private static final int SUGGESTIONS = 3;

  private Anchors() {}

  public static void addForInference(Graph graph, Flow flow) {
    for (String name : flow.anchors().keySet()) {
      if (isGradient(graph, name)) {
        throw new InvalidInputException(
            "anchor '" + name + "' is a gradient, which only a training session computes");
      }
      export(graph, name, find(graph, name));
    }
  }

  /** Returns the names of the values whose gradients are anchored. */
  public static Set<String> addForTraining(Graph graph, OpCatalog ops, Flow flow) {
    Set<String> differentiated = new HashSet<>();
    for (String name : flow.anchors().keySet()) {
      if (isGradient(graph, name)) {
        String of = name.substring(GRADIENT.length());
        exportForGradient(graph, ops, of);
        differentiated.add(of);
      } else {
        export(graph, name, find(graph, name));
      }
    }
    return differentiated;
  }

  /**
   * A rewrite may keep an output and still lead its readers past it, or give it another value's
   * readers. Either would change its gradient, and none does so to a product with state.
   */
  private static void exportForGradient(Graph graph, OpCatalog ops, String name) {
    Value value = find(graph, name);
    if (value.type() instanceof TensorType type && !type.dataType().isFloating()) {
      throw new InvalidInputException("'" + name + "' is " + type + ", so it has no gradient");
    }
    if (value.kind() == Value.Kind.VARIABLE) {
      export(graph, name, value);
      return;
    }
    Value one =
        graph
            .findValue(ONE)
            .orElseGet(() -> graph.addState(ONE, Tensor.scalar(DataType.FLOAT32, 1)));
    Settings settings = value.producer().map(Node::settings).orElse(Settings.DEFAULT);
    Emitter emitter = new Emitter(ops, graph, settings, "anchor " + name);
    Value tapped = emitter.mul(value, emitter.apply("CastLike", one, value));
    export(graph, name, value);
    graph.replaceUses(value, tapped);
    emitter.emitted().getFirst().setInput(1, value);
    emitter.emitted().getLast().setInput(0, value);
  }

  private static boolean isGradient(Graph graph, String name) {
    return name.startsWith(GRADIENT) && graph.findValue(name).isEmpty();
  }

  private static void export(Graph graph, String name, Value value) {
    if (graph.findOutput(name).isEmpty()) {
      graph.addOutput(name, value, ValueType.unknown());
    }
  }

  private static Value find(Graph graph, String name) {
    return Names.find(graph, name)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "the model has no tensor named '%s' to anchor; the nearest names are %s"
                        .formatted(name, Names.nearest(name, namesIn(graph), SUGGESTIONS))));
  }

  private static List<String> namesIn(Graph graph) {
    List<String> names = new ArrayList<>();
    graph.outputs().forEach(output -> names.add(output.name()));
    graph.sources().forEach(source -> names.add(source.name()));
    graph.nodes().forEach(node -> node.outputs().forEach(value -> names.add(value.name())));
    return names;
  }
}
