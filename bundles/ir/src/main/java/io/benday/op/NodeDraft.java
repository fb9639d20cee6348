package io.benday.op;

import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node that is being described. It joins the graph when its outputs are asked for. {@link
 * Emitter#op(String, Value...)} starts one. The {@code with} methods change the draft, and return
 * it.
 */
public final class NodeDraft {
  private final Emitter emitter;
  private final OpId op;
  private final List<@Nullable Value> inputs;
  private Attributes attributes = Attributes.NONE;
  private List<Value> captures = List.of();

  NodeDraft(Emitter emitter, OpId op, List<@Nullable Value> inputs) {
    this.emitter = emitter;
    this.op = op;
    this.inputs = inputs;
  }

  /**
   * Adds all of these attributes, which may be of any kind. They replace those of the same names.
   */
  public NodeDraft with(Attributes more) {
    for (Map.Entry<String, Attribute> entry : more.asMap().entrySet()) {
      attributes = attributes.with(entry.getKey(), entry.getValue());
    }
    return this;
  }

  /** Sets an integer attribute. */
  public NodeDraft with(String name, long value) {
    return with(Attributes.NONE.with(name, value));
  }

  /** Sets a switch, which ONNX stores as the integer 1 or 0. */
  public NodeDraft with(String name, boolean value) {
    return with(Attributes.NONE.with(name, value));
  }

  /** Sets a float attribute. */
  public NodeDraft with(String name, float value) {
    return with(Attributes.NONE.with(name, value));
  }

  /** Sets a string attribute. */
  public NodeDraft with(String name, String value) {
    return with(Attributes.NONE.with(name, value));
  }

  /** Sets a list of integers, which is copied. */
  public NodeDraft with(String name, long[] values) {
    return with(Attributes.NONE.with(name, values));
  }

  /** Sets a tensor attribute, which is shared and must not be written to afterwards. */
  public NodeDraft with(String name, Tensor value) {
    return with(Attributes.NONE.with(name, value));
  }

  /** Sets a subgraph. If it has captures, give them with {@link #capturing}. */
  public NodeDraft with(String name, Graph value) {
    return with(Attributes.NONE.with(name, value));
  }

  /** Gives the values that the node's subgraphs {@linkplain Node#captures capture}. */
  public NodeDraft capturing(List<Value> values) {
    captures = List.copyOf(values);
    return this;
  }

  /** Adds the node with one output, whose type is inferred. */
  public Value output() {
    return outputs(1).getFirst();
  }

  /** Adds the node with no output, as for an op that only has a side effect. */
  public Node withoutOutputs() {
    return emitter.emit(op, attributes, inputs, captures, 0);
  }

  /** Adds the node with that many outputs, whose types are inferred. */
  public List<Value> outputs(int count) {
    return emitter.emit(op, attributes, inputs, captures, count).outputs();
  }
}
