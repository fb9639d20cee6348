package io.benday.transforms.constantfolding;

import io.benday.error.BendayException;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Evaluator;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Folds one node at a time, after the nodes that it reads. */
final class Folder {
  /**
   * A result may outgrow its operands up to this many elements: the attention mask of 512 tokens.
   * Each cached plan keeps its own folded constants, so larger ones are left to be computed.
   */
  private static final long MOST_ELEMENTS_GROWN = 512 * 512;

  private static final int DEEPEST_NESTING = 64;

  private final Compilation compilation;
  private final OpSpecialist specialist;
  private final Graph graph;
  private final OpCatalog ops;
  private final Evaluator evaluator;

  /** Whether folded copies of the weights, transposed for instance, could fill the heap. */
  private final boolean hasVastWeights;

  Folder(Compilation compilation, OpSpecialist specialist) {
    this.compilation = compilation;
    this.specialist = specialist;
    this.graph = compilation.graph();
    this.ops = compilation.ops();
    this.evaluator = new Evaluator(ops);
    this.hasVastWeights = mappedBytes(graph) > Runtime.getRuntime().maxMemory() / 2;
  }

  private static long mappedBytes(Graph graph) {
    return graph.sources().stream()
        .flatMap(source -> source.initializer().stream())
        .filter(data -> data.bytes().isMapped())
        .mapToLong(data -> data.bytes().byteSize())
        .sum();
  }

  void fold(Node node) {
    fold(node, 0);
  }

  private void fold(Node node, int nesting) {
    ops.inferTypes(node);
    OpDefinition definition = ops.definition(node);
    if (!ops.isPure(node)
        || !node.settings().isPrunable()
        || node.settings().excludedPatterns().contains(ConstantFolding.NAME)
        || node.outputs().stream().noneMatch(Value::isUsed)) {
      return;
    }
    if (nesting > DEEPEST_NESTING) {
      throw Blame.ofOp(ops, node).fault(node, "folds without end", null);
    }
    List<Value> reads = node.reads();
    Optional<List<Node>> simpler =
        definition instanceof Foldable foldable
            ? Expansion.expand(ops, graph, node, foldable::fold)
            : Optional.empty();
    if (simpler.isPresent()) {
      simpler.get().forEach(added -> fold(added, nesting + 1));
    } else {
      compute(node).or(() -> pickKnownDimensions(node)).ifPresent(data -> replace(node, data));
    }
    for (Value read : reads) {
      if (read.kind() == Value.Kind.CONSTANT && !read.isUsed() && graph.contains(read)) {
        graph.remove(read);
      }
    }
  }

  private Optional<List<Tensor>> compute(Node node) {
    return hasConstantInputs(node, 0) ? evaluate(node, constantsOf(node)) : Optional.empty();
  }

  /** Reads dimensions that are known out of a shape that is only partly known. */
  private Optional<List<Tensor>> pickKnownDimensions(Node node) {
    if (!(node.is("Gather") || node.is("Slice")) || !hasConstantInputs(node, 1)) {
      return Optional.empty();
    }
    Node source = node.input(0).producer().filter(producer -> producer.is("Shape")).orElse(null);
    if (source == null
        || !ops.isKnownTo(specialist, source)
        || !ops.isKnownTo(specialist, node)
        || !(source.input(0).type() instanceof TensorType type && type.shape().isRanked())) {
      return Optional.empty();
    }
    int rank = type.shape().rank();
    int start = clampAxis(source.attributes().getInt("start", 0), rank);
    int end = clampAxis(source.attributes().getInt("end", rank), rank);
    List<@Nullable Tensor> inputs = constantsOf(node);
    inputs.set(0, Tensor.of(type.shape().slice(start, Math.max(start, end)).dimsOrUnknown()));
    return evaluate(node, inputs)
        .filter(
            picked ->
                Arrays.stream(picked.getFirst().toLongArray()).noneMatch(d -> d == Shape.UNKNOWN));
  }

  private static int clampAxis(long axis, int rank) {
    return Math.clamp(axis < 0 ? axis + rank : axis, 0, rank);
  }

  private Optional<List<Tensor>> evaluate(Node node, List<@Nullable Tensor> inputs) {
    double allowed = Math.max(MOST_ELEMENTS_GROWN, hasVastWeights ? 0 : elementsRead(node));
    // A subgraph may hold an impure op, or a loop that never ends.
    if (!node.subgraphs().isEmpty()
        || elements(node.outputs().stream().map(Value::type).toList()) > allowed) {
      return Optional.empty();
    }
    List<Datum> results;
    try {
      results = evaluator.evaluate(node, inputs);
    } catch (BendayException _) {
      // The node may yet be pruned. If it stays, it reports the same fault when it runs.
      return Optional.empty();
    }
    return results.stream().allMatch(Tensor.class::isInstance)
            && elements(results.stream().map(Datum::type).toList()) <= allowed
        ? Optional.of(results.stream().map(Tensor.class::cast).toList())
        : Optional.empty();
  }

  private void replace(Node node, List<Tensor> results) {
    Emitter emitter = compilation.emitterFor(node);
    List<Value> constants = results.stream().map(emitter::constant).toList();
    emitter.replace(node, constants);
    constants.stream().filter(constant -> !constant.isUsed()).forEach(graph::remove);
  }

  private static boolean hasConstantInputs(Node node, int from) {
    for (int index = from; index < node.inputCount(); index++) {
      if (node.hasInput(index) && node.input(index).kind() != Value.Kind.CONSTANT) {
        return false;
      }
    }
    return true;
  }

  private static List<@Nullable Tensor> constantsOf(Node node) {
    List<@Nullable Tensor> data = new ArrayList<>();
    for (Value input : node.inputs()) {
      data.add(input == null ? null : input.constant().orElse(null));
    }
    return data;
  }

  private static double elementsRead(Node node) {
    List<ValueType> types = new ArrayList<>();
    node.reads().forEach(read -> types.add(read.type()));
    for (Attribute attribute : node.attributes().asMap().values()) {
      if (attribute instanceof Attribute.OfTensor(Tensor data)) {
        types.add(data.type());
      }
    }
    return elements(types);
  }

  /** Counts the elements of those types that are static, in a double lest they overflow. */
  private static double elements(List<ValueType> types) {
    double total = 0;
    for (ValueType type : types) {
      if (type instanceof TensorType tensor && tensor.isStatic()) {
        total += Arrays.stream(tensor.shape().dims()).asDoubleStream().reduce(1, (a, b) -> a * b);
      }
    }
    return total;
  }
}
