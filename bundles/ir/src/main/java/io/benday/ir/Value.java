package io.benday.ir;

import io.benday.error.InvalidModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** An edge of the graph: defined once, never changed by those who read it, and uniquely named. */
public final class Value {
  /** Where a value's data comes from. */
  public enum Kind {
    /** Fed by the caller. It may have default data, as an ONNX initializer listed as an input. */
    INPUT,
    /** Fixed data, which passes may fold and repack. */
    CONSTANT,
    /** A weight that is trained. It belongs to the session, and keeps its name and layout. */
    VARIABLE,
    /** Like a variable, but without a gradient: running statistics and optimizer state. */
    STATE,
    /** Read from the enclosing graph: see {@link Node#captures()}. */
    CAPTURE,
    /** Computed by a node. */
    RESULT
  }

  /**
   * One place where a node reads a value.
   *
   * @param index the input's position; captures are numbered on after the inputs
   */
  public record Use(Node node, int index) {}

  final SequencedSet<Use> uses = LinkedHashSet.newLinkedHashSet(1);

  /** Null once the value has been removed. */
  @Nullable Graph graph;

  String name;
  Kind kind;
  @Nullable Tensor data;
  @Nullable Node producer;

  /** How many of the graph's outputs and updates name this value. */
  int exports;

  private ValueType type;

  Value(String name, Kind kind, ValueType type, @Nullable Tensor data) {
    this.name = name;
    this.kind = kind;
    this.type = type;
    this.data = data;
  }

  /** Returns the name, which no other value of the graph has. {@link Graph#rename} changes it. */
  public String name() {
    return name;
  }

  /** Returns where the data comes from. */
  public Kind kind() {
    return kind;
  }

  /**
   * Returns what is known of the data so far, which is nothing for a result until it is inferred.
   */
  public ValueType type() {
    return type;
  }

  /**
   * Sets the type, unchecked. The types of what reads the value stay until they are inferred again.
   */
  public void setType(ValueType newType) {
    type = newType;
  }

  /**
   * Returns the type of a value that must be a tensor.
   *
   * @throws NotYetKnownException if the type is unknown
   * @throws InvalidModelException if the value is no tensor
   */
  public TensorType tensorType() {
    return switch (type) {
      case TensorType tensor -> tensor;
      case ValueType.Unknown _ -> throw new NotYetKnownException("the type of '" + name + "'");
      default -> throw new InvalidModelException("'" + name + "' is no tensor, but " + type);
    };
  }

  /** Returns the element type of the {@link #tensorType}. */
  public DataType dataType() {
    return tensorType().dataType();
  }

  /** Returns the shape of the {@link #tensorType}, which may have open dimensions. */
  public Shape shape() {
    return tensorType().shape();
  }

  /** Returns the data if this is a constant. Graphs share it, so it must not be written to. */
  public Optional<Tensor> constant() {
    return kind == Kind.CONSTANT ? initializer() : Optional.empty();
  }

  /** Returns a constant's data, the first data of a variable or state, or an input's default. */
  public Optional<Tensor> initializer() {
    return Optional.ofNullable(data);
  }

  /** Returns the node that computes the value, which only a {@link Kind#RESULT} has. */
  public Optional<Node> producer() {
    return Optional.ofNullable(producer);
  }

  /** Returns a live view of the places where nodes read this value. */
  public SequencedSet<Use> uses() {
    return Collections.unmodifiableSequencedSet(uses);
  }

  /** Returns whether the value leaves the graph, as an output or as an update. */
  public boolean isExported() {
    return exports > 0;
  }

  /** Returns whether a node reads the value, or it {@linkplain #isExported leaves the graph}. */
  public boolean isUsed() {
    return isExported() || !uses.isEmpty();
  }

  /** Returns whether one node reads the value, once, and nothing else needs it. */
  public boolean hasSingleUse() {
    return !isExported() && uses.size() == 1;
  }

  @Override
  public String toString() {
    return name + ": " + type;
  }
}
