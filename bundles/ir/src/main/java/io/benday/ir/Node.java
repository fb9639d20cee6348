package io.benday.ir;

import io.benday.error.InvalidModelException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SequencedSet;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One application of an op. A node is data: its meaning comes from the op's definition. {@link
 * Graph#addNode} makes one. Its op and the numbers of its inputs and outputs never change.
 */
public final class Node {
  final Graph graph;

  /** Rises with each node that the graph gets, so an array can stand for a map from nodes. */
  final int serial;

  /** The inputs, then the captures. */
  final List<@Nullable Value> operands;

  final List<Value> outputs = new ArrayList<>(1);
  final NodeSet orderedAfter = new NodeSet();
  final NodeSet orderedBefore = new NodeSet();

  final NodeSet tiedBefore = new NodeSet();
  private final OpId op;
  private final int inputCount;
  private String name = "";
  private Attributes attributes;
  private Settings settings = Settings.DEFAULT;

  Node(Graph graph, int serial, OpId op, Attributes attributes, int inputCount) {
    this.graph = graph;
    this.serial = serial;
    this.op = op;
    this.attributes = attributes;
    this.inputCount = inputCount;
    this.operands = new ArrayList<>(inputCount);
  }

  /** Returns the op, with the opset whose rules the node follows. */
  public OpId op() {
    return op;
  }

  /** Returns whether this is the standard ONNX op of that name. */
  public boolean is(String onnxType) {
    return op.type().equals(onnxType) && op.domain().equals(OpId.ONNX);
  }

  /** Returns whether this is that op, at whatever version. */
  public boolean is(OpId other) {
    return op.isSameOp(other);
  }

  /** Returns the op's type as listings give it: that of its in-place form, if it has one. */
  public String typeName() {
    return settings.inPlace().map(InPlace::name).orElse(op.type());
  }

  /** Returns the name that messages use. It may be empty, and need not be unique. */
  public String name() {
    return name;
  }

  /** Sets the name that messages and profiles use. */
  public void setName(String newName) {
    name = newName;
  }

  /** Returns the fixed parameters. Those that are left to the op's defaults are not among them. */
  public Attributes attributes() {
    return attributes;
  }

  /** Replaces all attributes. The outputs' types stay until they are inferred again. */
  public void setAttributes(Attributes newAttributes) {
    attributes = newAttributes;
  }

  /** Returns where, when and how the node runs: {@link Settings#DEFAULT} at first. */
  public Settings settings() {
    return settings;
  }

  /** Replaces all settings. To change one, start from {@link #settings}. */
  public void setSettings(Settings newSettings) {
    settings = newSettings;
    graph.forgetOrder();
  }

  /** Returns a live view of the inputs, with null for an optional one that is left out. */
  public List<@Nullable Value> inputs() {
    return Collections.unmodifiableList(operands.subList(0, inputCount));
  }

  /** Returns the number of input positions, with those left out and without captures. */
  public int inputCount() {
    return inputCount;
  }

  /** Returns whether an input is given: false if it is left out, or beyond the last. */
  public boolean hasInput(int index) {
    return index < inputCount && operands.get(index) != null;
  }

  /**
   * Returns the value that an input reads.
   *
   * @throws InvalidModelException if it is not {@linkplain #hasInput given}
   */
  public Value input(int index) {
    Value input = index < inputCount ? operands.get(index) : null;
    if (input == null) {
      throw new InvalidModelException("input " + index + " is missing");
    }
    return input;
  }

  /** Makes an input, or a capture numbered as in {@link Value.Use}, read another value. */
  public void setInput(int index, @Nullable Value value) {
    if (value != null) {
      graph.requireOwn(value);
    }
    graph.forgetOrder();
    Value.Use use = new Value.Use(this, index);
    Value old = operands.set(index, value);
    if (old != null) {
      old.uses.remove(use);
    }
    if (value != null) {
      value.uses.add(use);
    }
  }

  /**
   * Returns the values that the node's subgraphs read from this graph. Each subgraph has one {@link
   * Graph#captures() capture} for each of them, in the same order.
   */
  public List<Value> captures() {
    return present(operands.subList(inputCount, operands.size()));
  }

  /** Adds a value to the end of the {@link #captures}. Each subgraph needs a capture to match. */
  public void addCapture(Value value) {
    operands.add(null);
    setInput(operands.size() - 1, value);
  }

  /** Returns the inputs, with null for one that is left out, and then the captures. */
  public List<@Nullable Value> operands() {
    return Collections.unmodifiableList(operands);
  }

  /** Returns the graphs among the attributes, by name. */
  public SortedMap<String, Graph> subgraphs() {
    SortedMap<String, Graph> subgraphs = new TreeMap<>();
    attributes
        .asMap()
        .forEach(
            (key, attribute) -> {
              if (attribute instanceof Attribute.OfGraph(Graph subgraph)) {
                subgraphs.put(key, subgraph);
              }
            });
    return subgraphs;
  }

  /** Returns everything that the node reads: the inputs that are given, then the captures. */
  public List<Value> reads() {
    return present(operands);
  }

  /** Returns the values that the node computes, in a list that cannot be changed. */
  public List<Value> outputs() {
    return Collections.unmodifiableList(outputs);
  }

  /** Returns one of the {@link #outputs}, counted from 0. */
  public Value output(int index) {
    return outputs.get(index);
  }

  /** Returns the nodes that ordering constraints make run before this one. */
  public SequencedSet<Node> orderedAfter() {
    return orderedAfter.view();
  }

  /** Returns the nodes that ordering constraints make run after this one. */
  public SequencedSet<Node> orderedBefore() {
    return orderedBefore.view();
  }

  /** Returns whether the node is {@linkplain Graph#tie tied} to one that runs after it. */
  public boolean isTiedBefore(Node later) {
    return tiedBefore.contains(later);
  }

  /** Returns whether some type of this node's is settled only when it runs. */
  public boolean isDynamic() {
    for (Value value : operands) {
      if (value != null && !value.type().isStatic()) {
        return true;
      }
    }
    return !outputs.stream().allMatch(output -> output.type().isStatic());
  }

  private static List<Value> present(List<@Nullable Value> values) {
    List<Value> present = new ArrayList<>(values.size());
    for (Value value : values) {
      if (value != null) {
        present.add(value);
      }
    }
    return present;
  }

  /** Returns what a message calls this node, such as {@code Conv node 'stem'}. */
  @Override
  public String toString() {
    String kind = op.qualifiedName() + " node";
    if (!name.isEmpty()) {
      return kind + " '" + name + "'";
    }
    return outputs.isEmpty() ? kind : kind + " for '" + outputs.getFirst().name() + "'";
  }
}
