package io.benday.ops.attention;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What an Attention node adds to its scores: its mask, causality and the padding of its keys in one
 * value of rank 4, which is minus infinity where a query may not see a key.
 *
 * @param safe the same, but zero for a query that sees no key, whose softmax would be NaN and would
 *     spoil every gradient
 * @param seesKeys 0 for such a query and 1 for the others, unless there can be none
 */
record ScoreBias(Value exact, Value safe, Optional<Value> seesKeys) {
  private static final double HIDDEN = Double.NEGATIVE_INFINITY;

  static void check(Operands operands, Shape scores) {
    if (operands.has(Attention.MASK)) {
      Shape mask = operands.shape(Attention.MASK);
      boolean isShort = mask.isRanked() && missingKeys(operands, scores) > 0;
      if (!(isShort ? mask.withDim(-1, 1) : mask).mayBroadcastTo(scores)) {
        throw operands.invalid(
            "a mask of shape %s does not broadcast to scores of shape %s".formatted(mask, scores));
      }
    }
    if (operands.has(Attention.KEY_COUNTS)) {
      Shape counts = operands.integer(Attention.KEY_COUNTS).shape();
      if (operands.opset() < 24 || operands.has(Attention.PAST_KEYS)) {
        throw operands.invalid("nonpad_kv_seqlen needs opset 24, and cannot go with past_key");
      }
      if (!counts.isCompatibleWith(scores.slice(0, 1))) {
        throw operands.invalid(
            "nonpad_kv_seqlen must have shape %s, but has shape %s"
                .formatted(scores.slice(0, 1), counts));
      }
    }
  }

  /** A mask hides the keys past its end. Before opset 24, one of length 1 broadcasts instead. */
  private static long missingKeys(Operands operands, Shape scores) {
    Shape mask = operands.shape(Attention.MASK);
    long covered = mask.rank() == 0 ? Shape.UNKNOWN : mask.dimOrUnknown(-1);
    if (covered == Shape.UNKNOWN || (covered == 1 && operands.opset() < 24)) {
      return 0;
    }
    long keys = scores.dimOrUnknown(-1);
    return keys == Shape.UNKNOWN ? 0 : keys - covered;
  }

  static Optional<ScoreBias> of(Expansion parts, Shape scores, DataType type) {
    List<Value> terms = new ArrayList<>();
    if (parts.has(Attention.MASK)) {
      terms.add(mask(parts, scores, type));
    }
    if (parts.has(Attention.KEY_COUNTS)) {
      Value counts = parts.cast(parts.input(Attention.KEY_COUNTS), type);
      terms.add(hideFrom(parts, parts.reshape(counts, scores.dim(0), 1, 1, 1), scores));
    }
    boolean mayHideAll = !terms.isEmpty();
    if (parts.attributes().getFlag("is_causal", false)) {
      long past =
          parts.has(Attention.PAST_KEYS)
              ? parts.shape(Attention.PAST_KEYS).dim(Heads.TOKEN_AXIS)
              : 0;
      Shape queries = Shape.of(1, 1, scores.dim(Heads.TOKEN_AXIS), 1);
      terms.add(hideFrom(parts, counting(parts, past + 1.0, type, queries), scores));
    }
    return terms.stream()
        .reduce(parts::add)
        .map(sum -> mayHideAll ? guarded(parts, sum) : new ScoreBias(sum, sum, Optional.empty()));
  }

  private static Value mask(Expansion parts, Shape scores, DataType type) {
    Value mask = parts.input(Attention.MASK);
    long[] dims = Shape.of(1, 1, 1, 1).broadcast(parts.shape(Attention.MASK)).dims();
    Value hidden = parts.constant(Tensor.scalar(type, HIDDEN));
    Value bias =
        parts.dataType(Attention.MASK) == DataType.BOOL
            ? parts.apply("Where", mask, parts.scalarLike(hidden, 0), hidden)
            : parts.cast(mask, type);
    bias = parts.reshape(bias, dims);
    long missing = missingKeys(parts, Shape.of(scores.dims()));
    return missing > 0
        ? parts.apply("Pad", bias, parts.longs(0, missing), hidden, parts.longs(-1))
        : bias;
  }

  /**
   * Hides the keys from a position on. It is spelled in floats, which devices fuse and vectorise:
   * the distance from that edge, times infinity, is cut off at zero.
   */
  private static Value hideFrom(Expansion parts, Value firstHidden, Shape scores) {
    DataType type = firstHidden.tensorType().dataType();
    Value keyMiddles = counting(parts, 0.5, type, Shape.of(scores.dim(-1)));
    Value pastEdge = parts.sub(keyMiddles, firstHidden);
    return parts.apply("Min", parts.scale(pastEdge, HIDDEN), parts.scalarLike(pastEdge, 0));
  }

  private static Value counting(Emitter emitter, double first, DataType type, Shape shape) {
    Tensor numbers = Tensor.zeros(new TensorType(type, shape));
    for (long index = 0; index < numbers.size(); index++) {
      numbers.setDouble(index, first + index);
    }
    return emitter.constant(numbers);
  }

  private static ScoreBias guarded(Expansion parts, Value bias) {
    Value hidden = parts.scalarLike(bias, HIDDEN);
    Value zero = parts.scalarLike(bias, 0);
    Value isBlind = parts.apply("Equal", parts.apply("ReduceMax", bias, parts.longs(-1)), hidden);
    return new ScoreBias(
        bias,
        parts.apply("Max", bias, parts.apply("Where", isBlind, zero, hidden)),
        Optional.of(parts.apply("Where", isBlind, zero, parts.scalarLike(bias, 1))));
  }
}
