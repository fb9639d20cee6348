package io.benday.ops.recurrent;

import io.benday.op.Operands;
import io.benday.tensor.Shape;

/** A recurrent node's dimensions, of which all but the directions may be unknown. */
record Sizes(long steps, long batch, long input, long hidden, int directions, boolean batchFirst) {
  static Sizes of(Operands operands) {
    long layout = operands.opset() < 14 ? 0 : operands.attributes().getInt("layout", 0);
    if (layout != 0 && layout != 1) {
      throw operands.invalid("layout must be 0 or 1, but is " + layout);
    }
    boolean batchFirst = layout == 1;
    Shape x = ofRankThree(operands, Recurrence.X, "X");
    long hidden = ofRankThree(operands, Recurrence.RECURRENT_WEIGHTS, "R").dimOrUnknown(2);
    if (operands.attributes().has("hidden_size")) {
      hidden = operands.attributes().getInt("hidden_size");
      if (hidden < 1) {
        throw operands.invalid("hidden_size must be positive, but is " + hidden);
      }
    }
    return new Sizes(
        x.dimOrUnknown(batchFirst ? 1 : 0),
        x.dimOrUnknown(batchFirst ? 0 : 1),
        x.dimOrUnknown(2),
        hidden,
        Direction.of(operands).size(),
        batchFirst);
  }

  private static Shape ofRankThree(Operands operands, int input, String name) {
    Shape shape = operands.shape(input);
    if (shape.isRanked() && shape.rank() != 3) {
      throw operands.invalid(name + " must have 3 dimensions, but has shape " + shape);
    }
    return shape.isRanked() ? shape : Shape.ofRank(3);
  }

  long hiddenTimes(int factor) {
    return hidden == Shape.UNKNOWN ? Shape.UNKNOWN : factor * hidden;
  }

  /** Returns the shape of Y, which holds the hidden state of every step. */
  Shape output() {
    return batchFirst
        ? Shape.of(batch, steps, directions, hidden)
        : Shape.of(steps, directions, batch, hidden);
  }

  /** Returns the shape of an initial or a last state. */
  Shape state() {
    return batchFirst ? Shape.of(batch, directions, hidden) : Shape.of(directions, batch, hidden);
  }

  /** Returns the axis along which a state holds its directions. In Y it is the next one. */
  int directionAxis() {
    return batchFirst ? 1 : 0;
  }
}
