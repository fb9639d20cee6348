package io.benday.ops.quantise;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;

/** Spells out one direction of a {@link DynamicQuantizeLstm}, step by step. */
final class LstmDirection {
  static final int W_SCALE = 8;
  static final int R_SCALE = 10;

  private static final int BIAS = 3;
  private static final int LENGTHS = 4;
  private static final int INITIAL_HIDDEN = 5;
  private static final int INITIAL_CELL = 6;
  private static final int PEEPHOLES = 7;
  private static final List<String> USUAL_ACTIVATIONS = List.of("Sigmoid", "Tanh", "Tanh");
  private static final List<String> ACTIVATIONS =
      List.of("Sigmoid", "Tanh", "Relu", "Softsign", "Softplus");

  private final Expansion node;
  private final int direction;
  private final long steps;
  private final long batch;
  private final long width;
  private final List<Value> peepholes;
  private Value hidden;
  private Value cell;

  LstmDirection(Expansion node, int direction) {
    this.node = node;
    this.direction = direction;
    steps = node.shape(0).dim(0);
    batch = node.shape(0).dim(1);
    width = node.attributes().getInt("hidden_size");
    peepholes = node.has(PEEPHOLES) ? split(own(PEEPHOLES), 3, 0) : List.of();
    hidden = node.has(INITIAL_HIDDEN) ? own(INITIAL_HIDDEN) : zeros(batch, width);
    cell = node.has(INITIAL_CELL) ? own(INITIAL_CELL) : zeros(batch, width);
  }

  static int count(Operands operands) {
    String direction = operands.attributes().getString("direction", "forward");
    return switch (direction) {
      case "forward", "reverse" -> 1;
      case "bidirectional" -> 2;
      default ->
          throw operands.invalid(
              "direction must be forward, reverse or bidirectional, but is " + direction);
    };
  }

  static Value stack(Emitter emitter, List<Value> parts, long axis) {
    List<Value> lifted =
        parts.stream().map(part -> emitter.apply("Unsqueeze", part, emitter.longs(axis))).toList();
    return emitter.op(OpId.onnx("Concat"), lifted).with("axis", axis).output();
  }

  /** Returns the hidden state of each step, the last hidden state and the last cell. */
  List<Value> unroll() {
    if (steps == 0) {
      return List.of(zeros(0, batch, width), hidden, cell);
    }
    Value fromInput = Products.dynamic(node, node.input(0), own(1), own(W_SCALE), own(W_SCALE + 1));
    if (node.has(BIAS)) {
      List<Value> biases = split(own(BIAS), 2, 0);
      fromInput = node.add(fromInput, node.add(biases.get(0), biases.get(1)));
    }
    List<Value> byStep = split(node.reshape(fromInput, steps * batch, 4 * width), (int) steps, 0);
    Value weights = own(2);
    Value scale = own(R_SCALE);
    Value zero = own(R_SCALE + 1);
    boolean backwards =
        direction == 1 || node.attributes().getString("direction", "").equals("reverse");
    List<Value> outputs = new ArrayList<>();
    for (int i = 0; i < steps; i++) {
      int step = backwards ? (int) steps - 1 - i : i;
      outputs.add(
          advance(
              step,
              node.add(byStep.get(step), Products.dynamic(node, hidden, weights, scale, zero))));
    }
    return List.of(stack(node, backwards ? outputs.reversed() : outputs, 0), hidden, cell);
  }

  /** Updates the state from the gates' sums, and returns the step's output. */
  private Value advance(int step, Value sums) {
    List<Value> gates = split(sums, 4, 1);
    Value input = gate(gates, 0, cell);
    Value forget =
        node.attributes().getFlag("input_forget", false)
            ? node.sub(node.scalarLike(input, 1), input)
            : gate(gates, 2, cell);
    Value nextCell =
        node.add(node.mul(forget, cell), node.mul(input, activate(1, clipped(gates.get(3)))));
    Value nextHidden = node.mul(gate(gates, 1, nextCell), activate(2, nextCell));
    if (!node.has(LENGTHS)) {
      cell = nextCell;
      hidden = nextHidden;
      return hidden;
    }
    Value lengths = node.reshape(node.input(LENGTHS), batch, 1);
    Value running = node.apply("Greater", lengths, node.scalarLike(lengths, step));
    cell = node.apply("Where", running, nextCell, cell);
    hidden = node.apply("Where", running, nextHidden, hidden);
    return node.apply("Where", running, nextHidden, node.scalarLike(hidden, 0));
  }

  private Value gate(List<Value> gates, int index, Value seenCell) {
    Value sum = gates.get(index);
    return activate(
        0,
        clipped(
            peepholes.isEmpty() ? sum : node.add(sum, node.mul(peepholes.get(index), seenCell))));
  }

  private Value clipped(Value sum) {
    if (!node.attributes().has("clip")) {
      return sum;
    }
    float bound = node.attributes().getFloat("clip");
    return node.apply("Clip", sum, node.scalarLike(sum, -bound), node.scalarLike(sum, bound));
  }

  private Value activate(int role, Value sum) {
    if (!node.attributes().has("activations")) {
      return node.apply(USUAL_ACTIVATIONS.get(role), sum);
    }
    List<String> names = node.attributes().getStrings("activations");
    if (names.size() != 3 * count(node)) {
      throw node.invalid("it needs 3 activations for each direction, but has " + names);
    }
    String name = names.get(3 * direction + role);
    return node.apply(
        ACTIVATIONS.stream()
            .filter(name::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    new UnsupportedModelException(
                        "activation " + name + " is not among " + ACTIVATIONS)),
        sum);
  }

  /** Returns this direction's part of an input. */
  private Value own(int input) {
    return node.apply(
        "Gather", node.input(input), node.constant(Tensor.scalar(DataType.INT64, direction)));
  }

  private List<Value> split(Value value, int parts, long axis) {
    return node.op("Split", value).with("axis", axis).with("num_outputs", parts).outputs(parts);
  }

  private Value zeros(long... dims) {
    return node.constant(Tensor.zeros(TensorType.of(DataType.FLOAT32, dims)));
  }
}
