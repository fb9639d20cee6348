package io.benday.ops.attention;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.Shape;

/**
 * Moves between the two forms that attention's operands come in: [batch, heads, tokens, size], and
 * [batch, tokens, heads * size] with the number of heads in an attribute.
 */
final class Heads {
  static final int BATCH_AXIS = 0;
  static final int HEAD_AXIS = 1;
  static final int TOKEN_AXIS = 2;
  static final int SIZE_AXIS = 3;

  private Heads() {}

  static boolean areMerged(Shape shape) {
    return shape.rank() == 3;
  }

  /** Checks an input, and returns its shape with an axis for the heads. */
  static Shape shapeOf(Operands operands, int input, String headsAttribute) {
    Shape shape = operands.floating(input).shape();
    if (!shape.isRanked()) {
      return Shape.ofRank(4);
    }
    if (shape.rank() == 4) {
      return shape;
    }
    if (!areMerged(shape)) {
      throw operands.invalid(
          "input %d must have 3 or 4 dimensions, but has shape %s".formatted(input, shape));
    }
    long heads = operands.attributes().getInt(headsAttribute);
    long width = shape.dimOrUnknown(2);
    if (heads < 1 || (width != Shape.UNKNOWN && width % heads != 0)) {
      throw operands.invalid(
          "%s=%d does not divide the last dimension of shape %s"
              .formatted(headsAttribute, heads, shape));
    }
    long size = width == Shape.UNKNOWN ? Shape.UNKNOWN : width / heads;
    return Shape.of(shape.dimOrUnknown(0), heads, shape.dimOrUnknown(1), size);
  }

  /** Returns the merged form of a shape that has an axis for the heads. */
  static Shape merged(Shape shape) {
    long heads = shape.dimOrUnknown(HEAD_AXIS);
    long size = shape.dimOrUnknown(SIZE_AXIS);
    long width = heads == Shape.UNKNOWN || size == Shape.UNKNOWN ? Shape.UNKNOWN : heads * size;
    return Shape.of(shape.dimOrUnknown(BATCH_AXIS), shape.dimOrUnknown(TOKEN_AXIS), width);
  }

  /** Returns an input with an axis for the heads. */
  static Value separate(Expansion parts, int input, String headsAttribute) {
    if (!areMerged(parts.shape(input))) {
      return parts.input(input);
    }
    long[] dims = shapeOf(parts, input, headsAttribute).dims();
    Value tokensFirst =
        parts.reshape(
            parts.input(input),
            dims[BATCH_AXIS],
            dims[TOKEN_AXIS],
            dims[HEAD_AXIS],
            dims[SIZE_AXIS]);
    return parts.transpose(tokensFirst, 0, 2, 1, 3);
  }

  /** Returns a result in the form that input 0 has. */
  static Value restore(Expansion parts, Value result) {
    return areMerged(parts.shape(0))
        ? parts.reshape(parts.transpose(result, 0, 2, 1, 3), merged(result.shape()).dims())
        : result;
  }
}
