package io.benday.session;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.session.compile.Support;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes an ONNX model, node by node. Types are inferred as it goes, so a mistake is reported by the
 * call that makes it. It is for one thread.
 *
 * {@snippet :
 * Builder builder = Benday.onClassPath().builder();
 * Value x = builder.input("x", DataType.FLOAT32, "batch", 64);
 * Value product = builder.apply("MatMul", x, builder.weight("w", firstWeights));
 * builder.output("y", builder.op("Softmax", product).with("axis", 1).output());
 * builder.save(Path.of("model.onnx"));
 * }
 *
 * <p>Training changes a {@link #weight}, and never a {@link #constant}.
 */
public final class Builder extends Emitter {
  private final OpCatalog ops;
  private final Model base;
  private final Graph graph;

  /** The names of the constants that are to be the file's initializers. */
  private final Set<String> initializers = new HashSet<>();

  Builder(OpCatalog ops, Model base, Graph graph) {
    super(ops, graph, Settings.DEFAULT, "");
    this.ops = ops;
    this.base = base;
    this.graph = graph;
    Support.requireOps(graph, ops);
    ops.inferTypes(graph);
    graph.sources().forEach(source -> initializers.add(source.name()));
    for (Graph.Output output : graph.outputs()) {
      output.value().setType(Types.orElse(output.value().type(), output.declaredType()));
    }
  }

  @Override
  protected int onnxOpset() {
    return base.opsets().getOrDefault(OpId.ONNX, OpId.DEFAULT_OPSET);
  }

  /** Adds an input. A dimension of {@link Shape#UNKNOWN} is open. */
  public Value input(String name, DataType dataType, long... dims) {
    return input(name, TensorType.of(dataType, dims));
  }

  /** Adds an input whose first dimension is open, with a label such as {@code batch}. */
  public Value input(String name, DataType dataType, String firstLabel, long... otherDims) {
    List<String> labels = new ArrayList<>(List.of(firstLabel));
    labels.addAll(Collections.nCopies(otherDims.length, ""));
    Shape shape = Shape.ofRank(1).concat(Shape.of(otherDims)).withLabels(labels);
    return input(name, new TensorType(dataType, shape));
  }

  /** Adds an input of any type. {@link Shape#withLabels} labels any of its dimensions. */
  public Value input(String name, ValueType type) {
    return graph.addInput(name, type);
  }

  /** Adds a named initializer, with a copy of the data. */
  public Value weight(String name, Tensor data) {
    Value weight = graph.addConstant(name, data.copy());
    initializers.add(name);
    return weight;
  }

  /** Returns an output or any other value by its name, to build on it. */
  public Value value(String name) {
    return graph.findOutput(name).map(Graph.Output::value).orElseGet(() -> graph.value(name));
  }

  /** Makes a value an output, of its inferred type. */
  public void output(String name, Value value) {
    output(name, value, value.type());
  }

  /** Makes a value an output, and declares a type that says more than inference can. */
  public void output(String name, Value value, ValueType declaredType) {
    Value namesake = graph.findValue(name).filter(other -> !other.equals(value)).orElse(null);
    if (graph.findOutput(name).isPresent()
        || (namesake != null && namesake.kind() != Value.Kind.RESULT)) {
      throw new InvalidModelException("the name '" + name + "' is taken; give the output another");
    }
    if (!declaredType.isCompatibleWith(value.type())) {
      throw new InvalidModelException(
          "output '" + name + "' is " + value.type() + ", and cannot be declared " + declaredType);
    }
    if (namesake != null) {
      graph.rename(namesake, graph.freshName(name));
    }
    // ONNX names an output by its value, and this one's name may be spoken for.
    Value named =
        value.kind() == Value.Kind.RESULT && !value.isExported() ? value : apply("Identity", value);
    graph.rename(named, name);
    graph.addOutput(name, named, declaredType);
  }

  /** Takes an output away, as when a model gets a new head, and returns its value. */
  public Value removeOutput(String name) {
    Graph.Output output =
        graph
            .findOutput(name)
            .orElseThrow(
                () -> new InvalidModelException("there is no output named '" + name + "'"));
    graph.removeOutput(name);
    return output.value();
  }

  /** Returns the model so far, without what no output needs. The builder stays usable. */
  public Model build() {
    if (graph.outputs().isEmpty()) {
      throw new InvalidModelException("the model has no outputs; name one with output()");
    }
    Graph built = graph.copy();
    for (Node node : Scheduler.schedule(built).reversed()) {
      if (ops.isDead(node)) {
        built.remove(node);
      }
    }
    for (Value constant : built.sources(Value.Kind.CONSTANT)) {
      if (!initializers.contains(constant.name())
          && constant.isUsed()
          && looksTrainable(constant)) {
        built.replaceUses(constant, constantNode(built, constant));
      }
      if (!constant.isUsed()) {
        built.remove(constant);
      }
    }
    return base.withGraph(built).withOpsets(opsetsOf(built));
  }

  /** Writes {@link #build} as an ONNX file. */
  public void save(Path file) {
    Onnx.write(build(), file);
  }

  private static boolean looksTrainable(Value constant) {
    return constant.dataType().isFloating() && constant.shape().rank() > 0;
  }

  /** In a file, only a Constant node tells such data from a weight. */
  private Value constantNode(Graph built, Value constant) {
    return new Emitter(ops, built, Settings.DEFAULT, "")
        .op(OpId.onnx("Constant").since(onnxOpset()))
        .with("value", constant.constant().orElseThrow())
        .output();
  }

  private Map<String, Integer> opsetsOf(Graph built) {
    Map<String, Integer> opsets = new HashMap<>(base.opsets());
    for (Node node : built.nodes()) {
      OpId op = node.op();
      int version = opsets.computeIfAbsent(op.domain(), _ -> op.version());
      if (version != op.version()) {
        throw new InvalidModelException(
            "%s follows opset %d of %s, but the model has opset %d, and a file has only one"
                .formatted(node, op.version(), op.domain(), version));
      }
    }
    return opsets;
  }
}
