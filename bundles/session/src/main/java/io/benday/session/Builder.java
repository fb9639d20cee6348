package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Recomputation;
import io.benday.ir.Role;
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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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
 * <p>Training changes a {@link #weight}, and never a {@link #constant}. A node that breaks its op's
 * rules gives an {@link InvalidModelException}, as does a name that is taken. A setting such as
 * {@link #virtualGraph} goes on the node that computes a value, so an input or a weight gives an
 * {@link InvalidInputException}. Settings are saved with the model.
 */
public final class Builder extends Emitter {
  private static final List<String> SERIALISATIONS =
      List.of("input_channels", "reducing_dim", "output_channels", "none");

  private final OpCatalog ops;
  private final Model base;
  private final Graph graph;

  /** The names of the constants that are to be the file's initializers. */
  private final Set<String> initializers = new HashSet<>();

  private Settings scope = Settings.DEFAULT;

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

  @Override
  protected Settings nextSettings() {
    return scope;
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

  /**
   * Adds a named initializer, with a copy of the data. To be trained, it must be of a float type
   * and of rank 1 or more.
   */
  public Value weight(String name, Tensor data) {
    Value weight = graph.addConstant(name, data.copy());
    initializers.add(name);
    return weight;
  }

  /** Returns an output or any other value by its name, to build on it. */
  public Value value(String name) {
    return Lookup.value(graph, name);
  }

  /**
   * Places the node that computes a value on an IPU, and returns the value. A virtual graph is
   * PopART's word for the nodes on one IPU: see {@link Settings#ipu}. Both IPUs and stages count
   * from 0.
   */
  public Value virtualGraph(Value value, int ipu) {
    return set(value, settings -> settings.withIpu(index("an IPU", ipu)));
  }

  /** Puts the node that computes a value in a pipeline stage, and returns the value. */
  public Value pipelineStage(Value value, int stage) {
    return set(value, settings -> settings.withStage(index("a stage", stage)));
  }

  /** Places all nodes that {@code nodes} adds on an IPU, and returns what that returns. */
  public <T> T onVirtualGraph(int ipu, Supplier<T> nodes) {
    return within(scope.withIpu(index("an IPU", ipu)), nodes);
  }

  /** Puts all nodes that {@code nodes} adds in a pipeline stage, and returns what that returns. */
  public <T> T inPipelineStage(int stage, Supplier<T> nodes) {
    return within(scope.withStage(index("a stage", stage)), nodes);
  }

  /**
   * Gives in-place forms of the node that computes a value, such as {@code ScaleInplace}, their
   * priorities. The highest in the graph is tried first, and one of 0 or less never.
   */
  public Value inPlacePreferences(Value value, Map<String, Double> priorities) {
    priorities.values().forEach(Builder::requireNumber);
    return set(value, settings -> settings.withInPlacePreferences(priorities));
  }

  /** Has training drop a value after the forward pass, and compute it again for the backward. */
  public Value recomputeOutput(Value value) {
    return set(value, settings -> settings.withRecomputation(Recomputation.RECOMPUTE));
  }

  /** Has training keep a value for the backward pass, whatever else is recomputed. */
  public Value checkpointOutput(Value value) {
    return set(value, settings -> settings.withRecomputation(Recomputation.CHECKPOINT));
  }

  /**
   * Pulls the node that computes a value earlier in the schedule if above 0, and later if below.
   */
  public Value schedulePriority(Value value, double priority) {
    requireNumber(priority);
    return set(value, settings -> settings.withPriority(priority));
  }

  /** Has these patterns or transforms, too, leave the node that computes a value alone. */
  public Value excludePatterns(Value value, String... names) {
    Set<String> all = new HashSet<>(producerOf(value).settings().excludedPatterns());
    all.addAll(List.of(names));
    return set(value, settings -> settings.withExcludedPatterns(all));
  }

  /**
   * Has the MatMul that computes a value done in several smaller ones.
   *
   * @param mode what is cut: {@code input_channels}, {@code reducing_dim}, {@code output_channels}
   *     or {@code none}
   */
  public Value serializeMatMul(Value value, String mode, int factor) {
    Node node = producerOf(value);
    if (!node.is("MatMul")) {
      throw new InvalidInputException("only a MatMul can be serialised, and not " + node);
    }
    if (!SERIALISATIONS.contains(mode) || factor < 1) {
      throw new InvalidInputException(
          "cannot serialise by '%s' in %d parts; give one of %s, and at least 1 part"
              .formatted(mode, factor, SERIALISATIONS));
    }
    node.setAttributes(
        node.attributes()
            .with("__serialize_matmul_mode", mode)
            .with("__serialize_matmul_factor", factor));
    return value;
  }

  private Value set(Value value, UnaryOperator<Settings> change) {
    Node node = producerOf(value);
    node.setSettings(change.apply(node.settings()));
    return value;
  }

  private Node producerOf(Value value) {
    if (!graph.contains(value)) {
      throw new InvalidInputException("'" + value.name() + "' is not of this builder");
    }
    return value
        .producer()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "no node computes '%s'; settings go on the nodes that read it"
                        .formatted(value.name())));
  }

  private <T> T within(Settings inner, Supplier<T> nodes) {
    Settings outer = scope;
    scope = inner;
    try {
      return nodes.get();
    } finally {
      scope = outer;
    }
  }

  private static int index(String what, int index) {
    if (index < 0) {
      throw new InvalidInputException(what + " is numbered from 0, and cannot be " + index);
    }
    return index;
  }

  private static void requireNumber(double priority) {
    if (Double.isNaN(priority)) {
      throw new InvalidInputException("a priority cannot be NaN");
    }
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
    if (!named.equals(value)) {
      // It goes where its value is, or else where the scope says.
      value
          .producer()
          .ifPresent(node -> producerOf(named).setSettings(node.settings().placeFor(Role.FORWARD)));
    }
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

  /**
   * Returns the model so far, without what no output needs. The builder stays usable.
   *
   * @throws InvalidModelException if it has no outputs, or nodes of one domain follow different
   *     opsets
   */
  public Model build() {
    Graph built = graph.copy();
    for (Node node : Scheduler.quickSchedule(built).reversed()) {
      if (ops.isDead(node)) {
        built.remove(node);
      }
    }
    if (built.outputs().isEmpty() && built.nodeCount() == 0) {
      throw new InvalidModelException("the model has no outputs; name one with output()");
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
      if (version != op.version() && !base.hasFunctions()) {
        throw new InvalidModelException(
            "%s follows opset %d of %s, but the model has opset %d, and a file has only one"
                .formatted(node, op.version(), op.domain(), version));
      }
    }
    return opsets;
  }
}
