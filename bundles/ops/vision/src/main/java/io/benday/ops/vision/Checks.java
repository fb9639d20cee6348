package io.benday.ops.vision;

import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Checks of operands that the ops of this family share. */
final class Checks {
  private Checks() {}

  /** Returns an input's shape, which must fit the expected one, and has that one's rank. */
  static Shape shape(Operands operands, int input, String name, long... expected) {
    Shape actual = operands.shape(input);
    if (!actual.isCompatibleWith(Shape.of(expected))) {
      throw operands.invalid(
          "%s must have shape %s, but has shape %s".formatted(name, Shape.of(expected), actual));
    }
    return actual.isRanked() ? actual : Shape.of(expected);
  }

  /** Returns the sizes that an input lists, each {@link Shape#UNKNOWN} until its data is known. */
  static long[] sizes(Operands operands, int input, String name) {
    operands.integer(input);
    long count = shape(operands, input, name, Shape.UNKNOWN).dim(0);
    Optional<Tensor> known = operands.findKnown(input);
    if (known.isEmpty()) {
      return Shape.ofRank(Math.toIntExact(count)).dimsOrUnknown();
    }
    long[] sizes = known.get().toLongArray();
    if (Arrays.stream(sizes).anyMatch(size -> size < 0 || size > Integer.MAX_VALUE)) {
      throw operands.invalid(
          "%s must hold sizes from 0 to %d, but is %s"
              .formatted(name, Integer.MAX_VALUE, Arrays.toString(sizes)));
    }
    return sizes;
  }

  /** Returns an attribute that is 1 unless it is given. */
  static long positive(Operands operands, String name) {
    long value = operands.attributes().getInt(name, 1);
    if (value < 1 || value > Integer.MAX_VALUE) {
      throw operands.invalid(
          "attribute '%s' must be from 1 to %d, but is %d"
              .formatted(name, Integer.MAX_VALUE, value));
    }
    return value;
  }

  /** Returns an attribute that must be one of the choices, of which the first is its default. */
  static String choice(Operands operands, String name, String... choices) {
    String chosen = operands.attributes().getString(name, choices[0]);
    if (!List.of(choices).contains(chosen)) {
      throw operands.invalid(
          "attribute '%s' must be one of %s, but is '%s'"
              .formatted(name, Arrays.toString(choices), chosen));
    }
    return chosen;
  }
}
