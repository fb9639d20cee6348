package io.benday.op;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Recomputation;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Adds nodes to a graph, naming their outputs and inferring their types as it goes. Ops given by
 * name alone follow the rules of {@link OpId#DEFAULT_OPSET}, whatever the model's opset is; only a
 * model builder follows its file's. It is for one thread, and plug-ins use it without extending it.
 *
 * <p>A node that its op refuses gives an {@link InvalidModelException}, and one whose op is not
 * installed an {@link UnsupportedModelException}. That node is then not added.
 */
@ProviderType
public class Emitter {
  private final OpCatalog ops;
  private final Graph graph;
  private final Settings settings;
  private final String nodeName;
  private final List<Node> emitted = new ArrayList<>();
  private final List<Value> constants = new ArrayList<>();

  /** Makes an emitter whose nodes get these settings, and this name in messages. */
  public Emitter(OpCatalog ops, Graph graph, Settings settings, String nodeName) {
    this.ops = ops;
    this.graph = graph;
    this.settings = settings;
    this.nodeName = nodeName;
  }

  /** Returns the ops that it emits from. */
  public final OpCatalog ops() {
    return ops;
  }

  /** Returns the opset that ops given by name alone follow. A model builder has its file's. */
  protected int onnxOpset() {
    return OpId.DEFAULT_OPSET;
  }

  /** Returns the settings that the next node gets. A model builder has those of its scope. */
  protected Settings nextSettings() {
    return settings;
  }

  /** Starts a standard ONNX node. A null input is an optional one that is left out. */
  public final NodeDraft op(String onnxType, @Nullable Value... inputs) {
    return op(OpId.onnx(onnxType).since(onnxOpset()), inputs);
  }

  /** Starts a node of any domain, at the version that the id has. A null input is left out. */
  public final NodeDraft op(OpId op, @Nullable Value... inputs) {
    return op(op, Arrays.<@Nullable Value>asList(inputs));
  }

  /** Starts a node of any domain, with its inputs in a list, which is copied. */
  public final NodeDraft op(OpId op, List<? extends @Nullable Value> inputs) {
    return new NodeDraft(this, op, new ArrayList<@Nullable Value>(inputs));
  }

  /** Adds a standard ONNX node with no attributes and one output. */
  public final Value apply(String onnxType, @Nullable Value... inputs) {
    return op(onnxType, inputs).output();
  }

  /** Adds a constant under a fresh name. The data is not copied, and must not change afterwards. */
  public final Value constant(Tensor data) {
    Value constant = graph.addConstant(graph.freshName("constant"), data);
    constants.add(constant);
    return constant;
  }

  /** Adds an int64 constant of rank 1, as ops take for shapes and axes. */
  public final Value longs(long... values) {
    return constant(Tensor.of(values.clone()));
  }

  /** Returns a rank-0 value of the other's element type, even where that is not yet known. */
  public final Value scalarLike(Value like, double value) {
    return like.type() instanceof TensorType type
        ? constant(Tensor.scalar(type.dataType(), value))
        : apply("CastLike", constant(Tensor.scalar(DataType.FLOAT64, value)), like);
  }

  /**
   * Adds an Add node. Here and in the three methods like it, the operands have one element type,
   * and broadcast.
   */
  public final Value add(Value left, Value right) {
    return apply("Add", left, right);
  }

  /** Adds a Sub node, for left minus right. */
  public final Value sub(Value left, Value right) {
    return apply("Sub", left, right);
  }

  /** Adds a Mul node, which multiplies element by element. */
  public final Value mul(Value left, Value right) {
    return apply("Mul", left, right);
  }

  /** Adds a Div node, for left divided by right. */
  public final Value div(Value left, Value right) {
    return apply("Div", left, right);
  }

  /** Multiplies by a number, which is first converted to the value's element type. */
  public final Value scale(Value value, double factor) {
    return mul(value, scalarLike(value, factor));
  }

  /** Adds a Cast node, even where the value has that element type already. */
  public final Value cast(Value value, DataType target) {
    return op("Cast", value).with("to", target.onnxCode()).output();
  }

  /** Reshapes to these dimensions, of which one may be -1. A 0 means an empty axis. */
  public final Value reshape(Value value, long... dims) {
    return reshapeTo(value, longs(dims));
  }

  private Value reshapeTo(Value value, Value shape) {
    NodeDraft reshape = op("Reshape", value, shape);
    return (onnxOpset() < 14 ? reshape : reshape.with("allowzero", true)).output();
  }

  /** Reorders the axes: axis {@code i} of the result is the value's {@code permutation[i]}. */
  public final Value transpose(Value value, long... permutation) {
    return op("Transpose", value).with("perm", permutation).output();
  }

  /** Sums over the axes; over none, if none is given. */
  public final Value reduceSum(Value value, boolean keepDims, long... axes) {
    if (axes.length == 0) {
      return value;
    }
    NodeDraft sum =
        onnxOpset() < 13
            ? op("ReduceSum", value).with("axes", axes)
            : op("ReduceSum", value, longs(axes));
    return sum.with("keepdims", keepDims).output();
  }

  /** Reshapes to the shape that another value has when the graph runs. */
  public final Value reshapeLike(Value value, Value like) {
    return haveSameShape(value, like) ? value : reshapeTo(value, shapeOf(like));
  }

  /** Broadcasts to the shape that another value has when the graph runs. */
  public final Value expandLike(Value value, Value like) {
    return haveSameShape(value, like) ? value : apply("Expand", value, shapeOf(like));
  }

  /** Undoes broadcasting: sums down to the shape that another value has when the graph runs. */
  public final Value sumLike(Value value, Value like) {
    return haveSameShape(value, like)
        ? value
        : op(OpId.benday("SumToShape"), value, shapeOf(like)).output();
  }

  /** Returns zeros of the element type and the shape that another value has when the graph runs. */
  public final Value zerosLike(Value like) {
    return apply("Expand", scalarLike(like, 0), shapeOf(like));
  }

  /** Returns a value's shape as int64 data: a constant, where it is known already. */
  public final Value shapeOf(Value value) {
    return value.type().isStatic() ? longs(value.shape().dims()) : apply("Shape", value);
  }

  /** Returns the nodes that this emitter has added, in an order that can run. */
  public final List<Node> emitted() {
    return List.copyOf(emitted);
  }

  /** Returns the constants that this emitter has added. */
  public final List<Value> constants() {
    return List.copyOf(constants);
  }

  /** Takes all that this emitter has added out of the graph again. Nothing else may use it yet. */
  public final void discard() {
    emitted.reversed().forEach(graph::remove);
    constants.forEach(graph::remove);
    emitted.clear();
    constants.clear();
  }

  /**
   * Puts values in the place of a node's outputs, and removes the node. What this emitter added
   * inherits the node's ordering constraints, and its outputs' names.
   *
   * @throws IllegalArgumentException if a value's type does not fit, before anything is changed
   */
  public final void replace(Node node, List<Value> replacements) {
    List<Value> outputs = node.outputs();
    if (replacements.size() < outputs.size()) {
      throw new IllegalArgumentException(
          replacements.size() + " values cannot replace " + outputs.size() + " outputs");
    }
    for (int index = 0; index < outputs.size(); index++) {
      if (!outputs.get(index).type().isCompatibleWith(replacements.get(index).type())) {
        throw new IllegalArgumentException(
            replacements.get(index) + " cannot replace " + outputs.get(index));
      }
    }
    inheritOrder(node);
    inheritCheckpoint(node, replacements);
    for (int index = 0; index < outputs.size(); index++) {
      graph.replaceUses(outputs.get(index), replacements.get(index));
    }
    graph.remove(node);
    Set<Value> own = new HashSet<>(constants);
    emitted.forEach(added -> own.addAll(added.outputs()));
    for (int index = 0; index < outputs.size(); index++) {
      Value replacement = replacements.get(index);
      if (own.contains(replacement)) {
        graph.rename(replacement, outputs.get(index).name());
      }
    }
  }

  /** A checkpoint on a node that does nothing passes to the one that computes its result. */
  private static void inheritCheckpoint(Node replaced, List<Value> replacements) {
    if (replaced.settings().recomputation() == Recomputation.CHECKPOINT) {
      for (Value replacement : replacements) {
        replacement
            .producer()
            .ifPresent(
                node ->
                    node.setSettings(node.settings().withRecomputation(Recomputation.CHECKPOINT)));
      }
    }
  }

  private void inheritOrder(Node replaced) {
    if (!emitted.isEmpty()) {
      replaced.orderedAfter().stream()
          .filter(earlier -> earlier.isTiedBefore(replaced))
          .forEach(earlier -> graph.tie(earlier, emitted.getFirst()));
      replaced.orderedBefore().stream()
          .filter(replaced::isTiedBefore)
          .forEach(later -> graph.tie(emitted.getLast(), later));
    }
    for (Node added : emitted) {
      replaced.orderedAfter().forEach(earlier -> graph.constrain(earlier, added));
      replaced.orderedBefore().forEach(later -> graph.constrain(added, later));
    }
  }

  private static boolean haveSameShape(Value first, Value second) {
    return first.type().isStatic()
        && second.type().isStatic()
        && first.shape().equals(second.shape());
  }

  final Node emit(
      OpId op,
      Attributes attributes,
      List<@Nullable Value> inputs,
      List<Value> captures,
      int outputCount) {
    List<String> names = new ArrayList<>();
    for (int index = 0; index < outputCount; index++) {
      names.add(graph.freshName(outputCount == 1 ? op.type() : op.type() + "." + index));
    }
    Node node = graph.addNode(op, attributes, inputs, names);
    captures.forEach(node::addCapture);
    node.setSettings(nextSettings());
    node.setName(nodeName);
    try {
      ops.inferTypes(node);
    } catch (RuntimeException e) {
      graph.remove(node);
      throw e;
    }
    emitted.add(node);
    return node;
  }
}
