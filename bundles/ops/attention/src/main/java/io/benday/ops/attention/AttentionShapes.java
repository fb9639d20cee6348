package io.benday.ops.attention;

import io.benday.op.Operands;
import io.benday.tensor.Shape;

/**
 * The shapes of an Attention node's operands, each [batch, heads, tokens, size] and checked against
 * the others. Keys and values include those of the past.
 */
record AttentionShapes(Shape queries, Shape keys, Shape values) {
  static AttentionShapes of(Operands operands) {
    Shape queries = Heads.shapeOf(operands, Attention.QUERIES, Attention.QUERY_HEADS);
    operands.typed(Attention.KEYS, operands.dataType(Attention.QUERIES));
    if (operands.has(Attention.PAST_KEYS) != operands.has(Attention.PAST_VALUES)) {
      throw operands.invalid("past_key and past_value must be given together");
    }
    Shape keys = withPast(operands, Attention.KEYS, Attention.PAST_KEYS);
    Shape values = withPast(operands, Attention.VALUES, Attention.PAST_VALUES);
    Shape likeQueries =
        queries.withDim(Heads.HEAD_AXIS, Shape.UNKNOWN).withDim(Heads.TOKEN_AXIS, Shape.UNKNOWN);
    if (!keys.isCompatibleWith(likeQueries)
        || !values.isCompatibleWith(keys.withDim(Heads.SIZE_AXIS, Shape.UNKNOWN))) {
      throw operands.invalid(
          "queries %s, keys %s and values %s, each as [batch, heads, tokens, size], do not fit"
              .formatted(queries, keys, values));
    }
    long queryHeads = queries.dimOrUnknown(Heads.HEAD_AXIS);
    long keyHeads = keys.dimOrUnknown(Heads.HEAD_AXIS);
    if (queryHeads > 0 && (keyHeads == 0 || (keyHeads > 0 && queryHeads % keyHeads != 0))) {
      throw operands.invalid(
          "%d query heads cannot share %d key heads evenly".formatted(queryHeads, keyHeads));
    }
    AttentionShapes shapes = new AttentionShapes(queries, keys, values);
    ScoreBias.check(operands, shapes.scores());
    return shapes;
  }

  private static Shape withPast(Operands operands, int input, int pastInput) {
    Shape current = Heads.shapeOf(operands, input, Attention.KEY_HEADS);
    if (!operands.has(pastInput)) {
      return current;
    }
    Shape past = operands.typed(pastInput, operands.dataType(input)).shape();
    Shape anyLength = current.withDim(Heads.TOKEN_AXIS, Shape.UNKNOWN);
    if (!past.isCompatibleWith(anyLength)) {
      throw operands.invalid(
          "input %d must have shape %s, but has shape %s".formatted(pastInput, anyLength, past));
    }
    long earlier = past.isRanked() ? past.dimOrUnknown(Heads.TOKEN_AXIS) : Shape.UNKNOWN;
    long added = current.dimOrUnknown(Heads.TOKEN_AXIS);
    return earlier == Shape.UNKNOWN || added == Shape.UNKNOWN
        ? anyLength
        : current.withDim(Heads.TOKEN_AXIS, earlier + added);
  }

  /** Returns [batch, query heads, queries, keys]. */
  Shape scores() {
    return queries.withDim(Heads.SIZE_AXIS, keys.dimOrUnknown(Heads.TOKEN_AXIS));
  }

  Shape result() {
    return queries.withDim(Heads.SIZE_AXIS, values.dimOrUnknown(Heads.SIZE_AXIS));
  }
}
