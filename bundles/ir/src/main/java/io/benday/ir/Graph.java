package io.benday.ir;

import io.benday.error.InvalidModelException;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mutable data-flow graph with value semantics: no node changes what it reads. State changes
 * through {@link #updates() updates}, which are written back after a run.
 *
 * <p>Nodes are kept in the order in which they were added, which need not be one that can run: see
 * {@link Scheduler}. Lists are snapshots, so a pass may edit the graph as it walks one. Several
 * threads may read a graph that none edits.
 *
 * <p>A value's name must be new, or an {@link InvalidModelException} is thrown: see {@link
 * #freshName}. Connecting a node or a value of another graph gives an {@link
 * IllegalArgumentException}. Tensors are shared and never copied, so they must not be written to
 * once a graph has them.
 */
public final class Graph {
  /**
   * A result that the caller asks for. It keeps its name whatever value passes put behind it.
   *
   * @param declaredType what the model says of it: a hint, which nothing relies on
   */
  public record Output(String name, Value value, ValueType declaredType) {}

  /** After a run, {@code target}, a variable or state, takes the data of {@code value}. */
  public record Update(Value target, Value value) {}

  /** By {@link Node#serial}, with null where one has been removed. */
  private final List<@Nullable Node> nodes = new ArrayList<>();

  private final Set<Value> sources = new LinkedHashSet<>();
  private final Map<String, Value> valuesByName = new HashMap<>();
  private final Map<String, Output> outputs = new LinkedHashMap<>();
  private final Map<Value, Value> updates = new LinkedHashMap<>();
  private final Map<String, Integer> lastSuffix = new HashMap<>();
  private String name = "";
  private boolean pipelined;
  private int nodeCount;

  /** The quick schedule, until an edit that bears on it. Most passes find nothing to edit. */
  volatile @Nullable List<Node> knownOrder;

  /** Starts a graph with no values and no nodes. */
  public Graph() {}

  /** Returns the name that a file stores with the graph. It is empty at first. */
  public String name() {
    return name;
  }

  /** Sets the name, which has no bearing on what the graph does. */
  public void setName(String newName) {
    name = newName;
  }

  /** Returns whether the nodes' stages are to work on different micro-batches at one time. */
  public boolean isPipelined() {
    return pipelined;
  }

  /** Says whether the graph {@linkplain #isPipelined is pipelined}. At first it is not. */
  public void setPipelined(boolean isPipelined) {
    pipelined = isPipelined;
    forgetOrder();
  }

  /** Adds an input that the caller must feed, after those that there are. */
  public Value addInput(String valueName, ValueType type) {
    return addSource(valueName, Value.Kind.INPUT, type, null);
  }

  /** Adds an input that the caller may leave out, in which case it has the default data. */
  public Value addInput(String valueName, ValueType type, Tensor defaultData) {
    return addSource(valueName, Value.Kind.INPUT, type, defaultData);
  }

  /** Adds fixed data, which passes may fold and repack. */
  public Value addConstant(String valueName, Tensor data) {
    return addSource(valueName, Value.Kind.CONSTANT, data.type(), data);
  }

  /** Adds a weight to train. A session starts it as a copy of the initial data. */
  public Value addVariable(String valueName, Tensor initial) {
    return addSource(valueName, Value.Kind.VARIABLE, initial.type(), initial);
  }

  /** Adds a tensor that lasts from run to run and has no gradient, such as a running mean. */
  public Value addState(String valueName, Tensor initial) {
    return addSource(valueName, Value.Kind.STATE, initial.type(), initial);
  }

  /**
   * Adds the value that stands, in a subgraph, for the next of its node's {@linkplain Node#captures
   * captures}.
   */
  public Value addCapture(String valueName, ValueType type) {
    return addSource(valueName, Value.Kind.CAPTURE, type, null);
  }

  /**
   * Gives a value that no node computes new data and a new kind, as when training picks weights.
   */
  public void redefine(Value value, Value.Kind kind, Tensor data) {
    if (!sources.contains(value) || kind == Value.Kind.RESULT || kind == Value.Kind.CAPTURE) {
      throw new IllegalArgumentException("cannot redefine '" + value.name + "' as " + kind);
    }
    value.kind = kind;
    value.data = data;
    if (kind != Value.Kind.INPUT) {
      value.setType(data.type());
    }
  }

  /**
   * Adds a node whose outputs have the given new names, and as yet unknown types.
   *
   * @param inputs null for an optional one that is left out
   */
  public Node addNode(
      OpId op,
      Attributes attributes,
      List<? extends @Nullable Value> inputs,
      List<String> outputNames) {
    for (Value input : inputs) {
      if (input != null) {
        requireOwn(input);
      }
    }
    Set<String> newNames = HashSet.newHashSet(outputNames.size());
    for (String outputName : outputNames) {
      if (valuesByName.containsKey(outputName) || !newNames.add(outputName)) {
        throw definedTwice(outputName);
      }
    }
    Node node = new Node(this, nodes.size(), op, attributes, inputs.size());
    for (String outputName : outputNames) {
      Value output = register(outputName, Value.Kind.RESULT, ValueType.unknown(), null);
      output.producer = node;
      node.outputs.add(output);
    }
    for (int index = 0; index < inputs.size(); index++) {
      node.operands.add(null);
      node.setInput(index, inputs.get(index));
    }
    nodes.add(node);
    nodeCount++;
    forgetOrder();
    return node;
  }

  /** Removes a node whose outputs nothing uses. The order that ran through it is kept. */
  public void remove(Node node) {
    if (!contains(node) || node.outputs.stream().anyMatch(Value::isUsed)) {
      throw new IllegalArgumentException(node + " is still in use, or not in this graph");
    }
    for (int index = 0; index < node.operands.size(); index++) {
      node.setInput(index, null);
    }
    for (Node earlier : node.orderedAfter) {
      earlier.orderedBefore.remove(node);
      earlier.tiedBefore.remove(node);
      node.orderedBefore.forEach(later -> constrain(earlier, later));
    }
    node.orderedBefore.forEach(later -> later.orderedAfter.remove(node));
    node.outputs.forEach(this::release);
    nodes.set(node.serial, null);
    nodeCount--;
    forgetOrder();
  }

  /** Removes a value that no node computes and nothing uses. */
  public void remove(Value source) {
    if (source.isUsed() || updates.containsKey(source) || !sources.remove(source)) {
      throw new IllegalArgumentException("'" + source.name + "' is in use, or is not a source");
    }
    release(source);
  }

  /** Makes everything that uses one value, outputs and updates too, use another. */
  public void replaceUses(Value old, Value replacement) {
    requireOwn(replacement);
    for (Value.Use use : List.copyOf(old.uses)) {
      use.node().setInput(use.index(), replacement);
    }
    if (old.isExported() && !old.equals(replacement)) {
      outputs.replaceAll(
          (key, output) ->
              output.value().equals(old)
                  ? new Output(key, replacement, output.declaredType())
                  : output);
      updates.replaceAll((_, value) -> value.equals(old) ? replacement : value);
      replacement.exports += old.exports;
      old.exports = 0;
    }
  }

  /** Gives a value a name that no other has. Outputs keep their own names. */
  public void rename(Value value, String newName) {
    requireOwn(value);
    if (!value.name.equals(newName)) {
      claim(newName, value);
      valuesByName.remove(value.name);
      value.name = newName;
    }
  }

  /** Returns the hint if no value or output has that name, and else the hint with a number. */
  public String freshName(String hint) {
    String candidate = hint;
    while (valuesByName.containsKey(candidate) || outputs.containsKey(candidate)) {
      candidate = hint + "_" + lastSuffix.merge(hint, 1, Integer::sum);
    }
    return candidate;
  }

  /** Makes a value the next output, under its present name and with no declared type. */
  public void addOutput(Value value) {
    addOutput(value.name, value, ValueType.unknown());
  }

  /**
   * Makes a value the next output. One value may be several.
   *
   * @throws InvalidModelException if another output has that name
   */
  public void addOutput(String outputName, Value value, ValueType declaredType) {
    requireOwn(value);
    if (outputs.putIfAbsent(outputName, new Output(outputName, value, declaredType)) != null) {
      throw new InvalidModelException("there are two outputs named '" + outputName + "'");
    }
    value.exports++;
  }

  /**
   * Takes an output away, and leaves its value and what computes it.
   *
   * @throws IllegalArgumentException if there is none of that name
   */
  public void removeOutput(String outputName) {
    Output removed = outputs.remove(outputName);
    if (removed == null) {
      throw new IllegalArgumentException("there is no output named '" + outputName + "'");
    }
    removed.value().exports--;
  }

  /** Has a variable or state take a value's data after each run. */
  public void addUpdate(Value target, Value value) {
    requireOwn(target);
    requireOwn(value);
    if (target.kind != Value.Kind.VARIABLE && target.kind != Value.Kind.STATE) {
      throw new IllegalArgumentException("'" + target.name + "' is no variable and no state");
    }
    if (updates.putIfAbsent(target, value) != null) {
      throw new InvalidModelException("'" + target.name + "' is updated twice");
    }
    value.exports++;
  }

  /** Stops a variable or state from being updated. */
  public void removeUpdate(Value target) {
    Value removed = updates.remove(target);
    if (removed == null) {
      throw new IllegalArgumentException("'" + target.name + "' is not updated");
    }
    removed.exports--;
  }

  /**
   * Makes one node run before another, whether or not data flows between them. A cycle is not
   * noticed until the graph is scheduled.
   */
  public void constrain(Node earlier, Node later) {
    if (!contains(earlier) || !contains(later)) {
      throw new IllegalArgumentException(earlier + " or " + later + " is not in this graph");
    }
    earlier.orderedBefore.add(later);
    later.orderedAfter.add(earlier);
    forgetOrder();
  }

  /** Constrains two nodes, and asks the scheduler to keep them as close together as it can. */
  public void tie(Node earlier, Node later) {
    constrain(earlier, later);
    earlier.tiedBefore.add(later);
  }

  /** Drops the constraint or tie between two nodes, if there is one. */
  public void unconstrain(Node earlier, Node later) {
    earlier.orderedBefore.remove(later);
    earlier.tiedBefore.remove(later);
    later.orderedAfter.remove(earlier);
    forgetOrder();
  }

  /** Returns the nodes in the order in which they were added, without those of subgraphs. */
  public List<Node> nodes() {
    List<Node> present = new ArrayList<>(nodeCount);
    for (Node node : nodes) {
      if (node != null) {
        present.add(node);
      }
    }
    return Collections.unmodifiableList(present);
  }

  /** Returns the number of {@link #nodes}, without listing them. */
  public int nodeCount() {
    return nodeCount;
  }

  /** Returns whether a node is of this graph, and has not been removed. */
  public boolean contains(Node node) {
    return node.serial < nodes.size() && node.equals(nodes.get(node.serial));
  }

  /** Returns whether a value is of this graph, and has not been removed. */
  public boolean contains(Value value) {
    return equals(value.graph);
  }

  /** Returns the values that no node computes. */
  public List<Value> sources() {
    return List.copyOf(sources);
  }

  /**
   * Returns the values of one kind that no node computes, in the order in which they were added.
   */
  public List<Value> sources(Value.Kind kind) {
    return sources.stream().filter(value -> value.kind == kind).toList();
  }

  /** Returns the inputs in order, with those that have default data. */
  public List<Value> inputs() {
    return sources(Value.Kind.INPUT);
  }

  /**
   * Returns what a subgraph reads from the graph around it, in the order of {@link Node#captures}.
   */
  public List<Value> captures() {
    return sources(Value.Kind.CAPTURE);
  }

  /** Returns what a subgraph is given: the inputs that have no default data, then the captures. */
  public List<Value> parameters() {
    return Stream.concat(inputs().stream().filter(input -> input.data == null), captures().stream())
        .toList();
  }

  /** Returns the outputs in the order in which a run gives them. */
  public List<Output> outputs() {
    return List.copyOf(outputs.values());
  }

  /** Returns the output of that name, whose value may have another. */
  public Optional<Output> findOutput(String outputName) {
    return Optional.ofNullable(outputs.get(outputName));
  }

  /** Returns what is written back after a run, in the order in which it was added. */
  public List<Update> updates() {
    List<Update> list = new ArrayList<>();
    updates.forEach((target, value) -> list.add(new Update(target, value)));
    return list;
  }

  /**
   * Returns the value of that name, if there is one. It does not look at outputs or into subgraphs.
   */
  public Optional<Value> findValue(String valueName) {
    return Optional.ofNullable(valuesByName.get(valueName));
  }

  /**
   * Returns the value of that name.
   *
   * @throws InvalidModelException if there is none
   */
  public Value value(String valueName) {
    return findValue(valueName)
        .orElseThrow(() -> new InvalidModelException("no value is named '" + valueName + "'"));
  }

  /** Returns an independent graph with the same names and order, which shares the tensors. */
  public Graph copy() {
    Graph copy = new Graph();
    copy.name = name;
    copy.pipelined = pipelined;
    sources.forEach(value -> copy.addSource(value.name, value.kind, value.type(), value.data));
    List<Node> originals = nodes();
    Node[] twins = new Node[nodes.size()];
    originals.forEach(node -> twins[node.serial] = copy.addUnconnectedTwin(node));
    for (Node node : originals) {
      Node twin = twins[node.serial];
      for (int index = 0; index < node.operands.size(); index++) {
        Value read = node.operands.get(index);
        if (read != null && index < node.inputCount()) {
          twin.setInput(index, copy.twinOf(read, twins));
        } else if (read != null) {
          twin.addCapture(copy.twinOf(read, twins));
        }
      }
      node.orderedBefore.forEach(later -> copy.constrain(twin, twins[later.serial]));
      node.tiedBefore.forEach(later -> copy.tie(twin, twins[later.serial]));
    }
    outputs.forEach(
        (key, output) ->
            copy.addOutput(key, copy.value(output.value().name), output.declaredType()));
    updates.forEach(
        (target, value) -> copy.addUpdate(copy.value(target.name), copy.value(value.name)));
    return copy;
  }

  /** Most results are their node's first, and are found without hashing a name. */
  private Value twinOf(Value original, Node[] twins) {
    Node producer = original.producer;
    return producer != null && original.equals(producer.output(0))
        ? twins[producer.serial].output(0)
        : value(original.name);
  }

  private Node addUnconnectedTwin(Node node) {
    List<@Nullable Value> blanks = new ArrayList<>(node.inputs());
    blanks.replaceAll(_ -> null);
    Node twin =
        addNode(
            node.op(), node.attributes(), blanks, node.outputs.stream().map(Value::name).toList());
    twin.setName(node.name());
    twin.setSettings(node.settings());
    for (int index = 0; index < node.outputs.size(); index++) {
      twin.output(index).setType(node.output(index).type());
    }
    return twin;
  }

  void forgetOrder() {
    if (knownOrder != null) {
      knownOrder = null;
    }
  }

  void requireOwn(Value value) {
    if (!contains(value)) {
      throw new IllegalArgumentException("'" + value.name + "' is not in this graph");
    }
  }

  private Value addSource(
      String valueName, Value.Kind kind, ValueType type, @Nullable Tensor data) {
    Value value = register(valueName, kind, type, data);
    sources.add(value);
    return value;
  }

  private Value register(String valueName, Value.Kind kind, ValueType type, @Nullable Tensor data) {
    Value value = new Value(valueName, kind, type, data);
    claim(valueName, value);
    value.graph = this;
    return value;
  }

  private void release(Value value) {
    valuesByName.remove(value.name);
    value.graph = null;
  }

  private void claim(String valueName, Value value) {
    if (valuesByName.putIfAbsent(valueName, value) != null) {
      throw definedTwice(valueName);
    }
  }

  private static InvalidModelException definedTwice(String valueName) {
    return new InvalidModelException("'" + valueName + "' is defined twice");
  }
}
