package io.benday.ops.quantise;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Pieces of the decompositions of quantised ops. */
final class Steps {
  private Steps() {}

  static @Nullable Value optional(Expansion node, int input) {
    return node.has(input) ? node.input(input) : null;
  }

  static Value toFloat(Emitter emitter, Value value) {
    return castTo(emitter, value, DataType.FLOAT32);
  }

  static Value castTo(Emitter emitter, Value value, DataType type) {
    return value.dataType() == type ? value : emitter.cast(value, type);
  }

  /** Adds an optional input. */
  static Value plus(Expansion node, Value value, int input) {
    return node.has(input)
        ? node.add(value, castTo(node, node.input(input), value.dataType()))
        : value;
  }

  /** Dequantises an input, whose scale and optional zero point are the next two. */
  static Value dequantise(Expansion node, int input) {
    return node.apply(
        "DequantizeLinear", node.input(input), node.input(input + 1), optional(node, input + 2));
  }

  /** Quantises with the scale at an input, and the optional zero point at the next. */
  static Value quantise(Expansion node, Value real, int scale, DataType type) {
    return node.op("QuantizeLinear", real, node.input(scale), optional(node, scale + 1))
        .with("output_dtype", type.onnxCode())
        .output();
  }

  /**
   * Turns sums that {@code factor} makes real into codes, with the scale at an input and the zero
   * point at the next. The two scales are joined first, so each sum is multiplied only once.
   */
  static Value requantise(Expansion node, Value sums, Value factor, int scale) {
    Value joined = node.div(factor, toFloat(node, single(node, scale)));
    Value steps = node.mul(toFloat(node, sums), joined);
    return node.apply("QuantizeLinear", steps, node.scalarLike(steps, 1), single(node, scale + 1));
  }

  /** Returns an input that must hold one number, as a scalar. */
  static Value single(Expansion node, int input) {
    requireSingle(node, input);
    return Products.perColumn(node, node.input(input));
  }

  static void requireSingle(Operands operands, int input) {
    if (operands.has(input)
        && operands.shape(input).isStatic()
        && operands.shape(input).size() != 1) {
      throw operands.invalid(
          "input %d ('%s') must hold one number for the whole tensor, but is %s"
              .formatted(input, operands.node().input(input).name(), operands.type(input)));
    }
  }

  /** Applies an op for images, with their channels moved first if the node has them last. */
  static Value channelsFirst(Expansion node, Value images, UnaryOperator<Value> op) {
    if (!node.attributes().getFlag("channels_last", false)) {
      return op.apply(images);
    }
    int last = images.shape().rank() - 1;
    long[] there =
        LongStream.rangeClosed(0, last).map(i -> i == 0 ? 0 : i == 1 ? last : i - 1).toArray();
    long[] back =
        LongStream.rangeClosed(0, last).map(i -> i == 0 ? 0 : i == last ? 1 : i + 1).toArray();
    return node.transpose(op.apply(node.transpose(images, there)), back);
  }
}
