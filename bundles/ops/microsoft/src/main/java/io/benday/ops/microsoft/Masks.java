package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.Shape;
import java.util.List;

/**
 * Makes what attention adds to its scores, to hide keys from queries. All of it is spelled in
 * floats, which devices fuse and vectorise.
 *
 * @param scores the shape [batch, heads, queries, keys]
 */
record Masks(Precision precision, Shape scores) {
  /** Finite, so that a query which sees no key gives numbers rather than NaN. */
  static final double HIDDEN = -Float.MAX_VALUE;

  private static final float DEFAULT_PADDING = -10_000;

  /** Hides each key that lies behind a query's own position. */
  Value future(Value queryPositions) {
    return hide(parts().sub(keyPositions(), queryPositions), HIDDEN);
  }

  /** Hides all but that many keys, counted back from a query's own position. */
  Value beforeWindow(Value queryPositions, long window) {
    return hide(parts().sub(shifted(queryPositions, 1.0 - window), keyPositions()), HIDDEN);
  }

  /** Emits the queries' positions among the keys, as [queries, 1]. */
  Value queryPositions(long earlierKeys) {
    long queries = scores.dim(2);
    return shifted(parts().reshape(precision.counting(queries), queries, 1), (double) earlierKeys);
  }

  /**
   * Reads a mask of padding, in any of its forms. A vector holds each sequence's length, and then
   * perhaps where each starts. Any other mask is positive for the keys that are seen, and is
   * [batch, keys], [batch, queries, keys], or a square [batch, 1, n, n] for up to n tokens.
   */
  Value padding(int input, long earlierKeys) {
    Expansion parts = parts();
    parts.integer(input);
    Shape shape = parts.shape(input);
    long batch = scores.dim(0);
    Value mask = precision.input(input);
    double filler = parts.attributes().getFloat("mask_filter_value", DEFAULT_PADDING);
    if (shape.rank() == 1 && List.of(batch, 2 * batch, 3 * batch + 2).contains(shape.dim(0))) {
      Value excess = parts.sub(keyPositions(), shifted(perSequence(mask, 0), -1));
      if (shape.dim(0) == 2 * batch) {
        excess = parts.apply("Max", excess, parts.sub(perSequence(mask, batch), keyPositions()));
      }
      return hide(excess, filler);
    }
    Value seen =
        switch (shape.rank()) {
          case 2 -> parts.reshape(mask, shape.dim(0), 1, 1, shape.dim(1));
          case 3 -> parts.reshape(mask, shape.dim(0), 1, shape.dim(1), shape.dim(2));
          case 4 -> {
            Value rows = Spelling.slice(parts, mask, 2, earlierKeys, earlierKeys + scores.dim(2));
            yield Spelling.slice(parts, rows, 3, 0, scores.dim(3));
          }
          default -> mask;
        };
    if (seen.shape().rank() != 4 || !seen.shape().mayBroadcastTo(scores)) {
      throw parts.invalid(
          "a mask of shape %s does not fit scores of shape %s".formatted(shape, scores));
    }
    return hide(parts.sub(parts.scalarLike(seen, 1), seen), filler);
  }

  /** Hides what either of two masks hides. */
  Value either(Value first, Value second) {
    return parts().apply("Min", first, second);
  }

  private Value perSequence(Value vector, long from) {
    long batch = scores.dim(0);
    return parts().reshape(Spelling.slice(parts(), vector, 0, from, from + batch), batch, 1, 1, 1);
  }

  private Value keyPositions() {
    return precision.counting(scores.dim(3));
  }

  private Value shifted(Value value, double by) {
    return parts().add(value, parts().scalarLike(value, by));
  }

  /** Emits the filler where a whole number is positive, and zero elsewhere. */
  private Value hide(Value excess, double filler) {
    Expansion parts = parts();
    Value flags =
        parts.apply("Clip", excess, parts.scalarLike(excess, 0), parts.scalarLike(excess, 1));
    return parts.scale(flags, Math.max(filler, HIDDEN));
  }

  private Expansion parts() {
    return precision.parts();
  }
}
