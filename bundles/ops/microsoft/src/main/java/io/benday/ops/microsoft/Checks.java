package io.benday.ops.microsoft;

import io.benday.op.Operands;
import io.benday.tensor.Shape;

/** Checks of operands' shapes, which pass wherever a dimension is not yet known. */
final class Checks {
  static final long ANY = Shape.UNKNOWN;

  private Checks() {}

  /** Checks an input's shape if it is given. */
  static void shape(Operands operands, int input, String name, long... expected) {
    if (operands.has(input) && !operands.shape(input).isCompatibleWith(Shape.of(expected))) {
      throw operands.invalid(
          "%s must have shape %s, but has shape %s"
              .formatted(name, Shape.of(expected), operands.shape(input)));
    }
  }

  /** Checks an input's rank, and returns its dimensions, of which any may be unknown. */
  static long[] dims(Operands operands, int input, String name, int rank) {
    Shape shape = operands.shape(input);
    if (shape.isRanked() && shape.rank() != rank) {
      throw operands.invalid(
          "%s must have %d dimensions, but has shape %s".formatted(name, rank, shape));
    }
    return (shape.isRanked() ? shape : Shape.ofRank(rank)).dimsOrUnknown();
  }

  /** Checks that an input, if it is given, has one float for each feature: input 0's last axis. */
  static void perFeature(Operands operands, int input, String name) {
    if (operands.has(input)) {
      operands.floating(input);
      Shape x = operands.shape(0);
      if (x.isRanked() && x.rank() == 0) {
        throw operands.invalid("input 0 must have at least one dimension");
      }
      shape(operands, input, name, x.isRanked() ? x.dimOrUnknown(-1) : ANY);
    }
  }

  /** Checks that an input, if it is given, can be added to a value without enlarging it. */
  static void addable(Operands operands, int input, String name, Shape target) {
    if (operands.has(input) && !operands.floating(input).shape().mayBroadcastTo(target)) {
      throw operands.invalid(
          "%s of shape %s does not broadcast to shape %s"
              .formatted(name, operands.shape(input), target));
    }
  }

  static long positive(Operands operands, String attribute) {
    long value = operands.attributes().getInt(attribute);
    if (value < 1) {
      throw operands.invalid("%s must be positive, but is %d".formatted(attribute, value));
    }
    return value;
  }

  /** Returns the size of one of the equal shares of a dimension, which may be unknown. */
  static long share(Operands operands, long whole, long count, String noun) {
    if (whole != ANY && (count < 1 || whole % count != 0)) {
      throw operands.invalid(
          "%d features cannot be divided among %d %s".formatted(whole, count, noun));
    }
    return whole == ANY ? ANY : whole / count;
  }

  static long sum(long first, long second) {
    return first == ANY || second == ANY ? ANY : first + second;
  }

  static long product(long first, long second) {
    return first == ANY || second == ANY ? ANY : first * second;
  }
}
