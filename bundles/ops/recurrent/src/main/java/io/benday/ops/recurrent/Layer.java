package io.benday.ops.recurrent;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a recurrent node: its share of the inputs, and the ops that cells are made of.
 */
record Layer(Expansion parts, int direction, List<Activation> activations) {
  /** Returns this direction's part of a weight. */
  Value share(int input) {
    return share(input, 0);
  }

  /** Returns this direction's part of an input that has the directions along the axis. */
  Value share(int input, int axis) {
    Value all = parts.input(input);
    Value own =
        Direction.of(parts).size() == 1
            ? all
            : parts.apply(
                "Slice",
                all,
                parts.longs(direction),
                parts.longs(direction + 1L),
                parts.longs(axis));
    return parts.apply("Squeeze", own, parts.longs(axis));
  }

  /** Returns the sum of the input bias and the recurrent bias, if the node has them. */
  @Nullable Value summedBias() {
    if (!parts.has(Recurrence.BIAS)) {
      return null;
    }
    List<Value> halves = split(share(Recurrence.BIAS), 2);
    return parts.add(halves.get(0), halves.get(1));
  }

  /** Multiplies rows by weights that are stored [outputs, inputs], and adds the addend, if any. */
  Value project(Value rows, Value weights, @Nullable Value addend) {
    return parts.op("Gemm", rows, weights, addend).with("transB", true).output();
  }

  /** Cuts the last axis into equal parts. */
  List<Value> split(Value value, int count) {
    return parts.op("Split", value).with("axis", -1).with("num_outputs", count).outputs(count);
  }

  /** Applies one of the direction's activations to a gate's input, clipped if the node asks. */
  Value gate(int activation, Value input) {
    if (!parts.attributes().has("clip")) {
      return activate(activation, input);
    }
    float limit = parts.attributes().getFloat("clip");
    return activate(
        activation,
        parts.apply(
            "Clip", input, parts.scalarLike(input, -limit), parts.scalarLike(input, limit)));
  }

  Value activate(int activation, Value input) {
    return activations.get(activation).apply(parts, input);
  }
}
