package io.benday.ops.norm;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.stream.LongStream;

/** Parameters with one element for each channel of an input 0 that is [batch, channels, ...]. */
final class Channels {
  private Channels() {}

  /** Returns the number of channels, which may be unknown. */
  static long count(Operands operands) {
    Shape x = operands.shape(0);
    if (x.isRanked() && x.rank() < 2) {
      throw operands.invalid("shape " + x + " needs a batch axis and a channel axis");
    }
    return x.isRanked() ? x.dimOrUnknown(1) : Shape.UNKNOWN;
  }

  /** Checks that inputs 1 to {@code last} are floats of the expected shape. */
  static void check(Operands operands, int last, Shape expected) {
    for (int input = 1; input <= last; input++) {
      Shape actual = operands.floating(input).shape();
      if (!actual.isCompatibleWith(expected)) {
        throw operands.invalid(
            "input %d must have shape %s for an input of shape %s, but has shape %s"
                .formatted(input, expected, operands.shape(0), actual));
      }
    }
  }

  /** Adds axes to a parameter, so that it lines up with axis 1 of a value of that rank. */
  static Value align(Emitter emitter, Value parameter, int rank) {
    long[] axes = LongStream.range(parameter.shape().rank(), rank - 1).toArray();
    return axes.length == 0
        ? parameter
        : emitter.apply("Unsqueeze", parameter, emitter.longs(axes));
  }

  /** Emits what standardises all that lies under each position of the first two axes. */
  static Value standardize(Expansion parts, Value x) {
    return parts
        .op("LayerNormalization", x, parts.scalarLike(x, 1))
        .with("axis", 2)
        .with("epsilon", Moments.epsilon(parts))
        .output();
  }

  /** Multiplies by input 1 and adds input 2, along axis 1. */
  static Value scaleAndShift(Expansion parts, Value x) {
    int rank = x.shape().rank();
    return parts.add(
        parts.mul(x, align(parts, parts.input(1), rank)), align(parts, parts.input(2), rank));
  }
}
