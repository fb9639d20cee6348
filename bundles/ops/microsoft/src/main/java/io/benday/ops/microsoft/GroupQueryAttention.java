package io.benday.ops.microsoft;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Causal attention for decoders, in which several query heads share a head of keys and values. If
 * those are absent, they follow the queries in input 0. {@code seqlens_k} holds each sequence's
 * length less one, past and present together, and {@code total_sequence_length} the greatest
 * length. A run whose tokens are all that there are is a first prompt, padded on the right.
 */
@Component(service = OpDefinition.class)
public final class GroupQueryAttention extends MicrosoftOp {
  private static final int QUERIES = 0;
  private static final int KEYS = 1;
  private static final int VALUES = 2;
  private static final int PAST_KEYS = 3;
  private static final int PAST_VALUES = 4;
  private static final int LAST_POSITIONS = 5;
  private static final int TOTAL_LENGTH = 6;
  private static final int COSINES = 7;
  private static final int SINES = 8;
  private static final int POSITIONS = 9;
  private static final int SCORE_BIAS = 10;
  private static final int SINKS = 11;
  private static final int KEY_SCALE = 12;
  private static final int VALUE_SCALE = 13;

  private static final int SCORES_OUTPUT = 3;
  private static final OpId STANDARD = OpId.onnx("Attention").since(23);

  private record Sizes(long batch, long tokens, long heads, long keyHeads, long size) {}

  public GroupQueryAttention() {
    super("GroupQueryAttention");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.floating(QUERIES).dataType();
    if (operands.has(KEY_SCALE) || operands.has(VALUE_SCALE)) {
      throw new UnsupportedModelException("a quantised cache of keys and values is not supported");
    }
    Sizes sizes = sizes(operands);
    long room = room(operands);
    long keyWidth = Checks.product(sizes.keyHeads, sizes.size);
    Checks.shape(operands, KEYS, "key", sizes.batch, sizes.tokens, keyWidth);
    Checks.shape(operands, VALUES, "value", sizes.batch, sizes.tokens, keyWidth);
    Checks.shape(operands, PAST_KEYS, "past_key", sizes.batch, sizes.keyHeads, room, sizes.size);
    Checks.shape(
        operands, PAST_VALUES, "past_value", sizes.batch, sizes.keyHeads, room, sizes.size);
    Checks.shape(operands, SINKS, "head_sink", sizes.heads);
    operands.integer(LAST_POSITIONS);
    long total = total(operands, sizes);
    long kept = total == Checks.ANY || room == Checks.ANY ? Checks.ANY : Math.max(total, room);
    TensorType present = TensorType.of(type, sizes.batch, sizes.keyHeads, kept, sizes.size);
    return List.of(
        TensorType.of(type, sizes.batch, sizes.tokens, Checks.product(sizes.heads, sizes.size)),
        present,
        present,
        TensorType.of(type, sizes.batch, sizes.heads, sizes.tokens, total));
  }

  private static Sizes sizes(Operands operands) {
    long heads = Checks.positive(operands, "num_heads");
    long keyHeads = Checks.positive(operands, "kv_num_heads");
    if (heads % keyHeads != 0) {
      throw operands.invalid(
          "%d query heads cannot share %d key heads evenly".formatted(heads, keyHeads));
    }
    if (operands.has(KEYS) != operands.has(VALUES)
        || operands.has(PAST_KEYS) != operands.has(PAST_VALUES)) {
      throw operands.invalid("keys and values must be given together");
    }
    long[] x = Checks.dims(operands, QUERIES, "query", 3);
    long held = operands.has(KEYS) ? heads : heads + 2 * keyHeads;
    return new Sizes(x[0], x[1], heads, keyHeads, Checks.share(operands, x[2], held, "heads"));
  }

  private static long room(Operands operands) {
    return operands.has(PAST_KEYS) ? Checks.dims(operands, PAST_KEYS, "past_key", 4)[2] : 0;
  }

  private static long total(Operands operands, Sizes sizes) {
    operands.integer(TOTAL_LENGTH);
    Tensor total = operands.findKnown(TOTAL_LENGTH).orElse(null);
    if (total == null) {
      return Checks.ANY;
    }
    long most = Checks.sum(room(operands), sizes.tokens);
    if (total.size() != 1
        || total.getLong(0) < Math.max(sizes.tokens, 0)
        || (most != Checks.ANY && total.getLong(0) > most)) {
      throw operands.invalid(
          "total_sequence_length must be one number, from the count of new tokens to that of all"
              + " tokens given, but is "
              + total);
    }
    return total.getLong(0);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    long total = parts.known(TOTAL_LENGTH).getLong(0);
    long[] x = parts.shape(QUERIES).dims();
    boolean isFirst = total == x[1];
    Value earlier = earlierTokens(parts, total, isFirst);
    List<Value> current = separate(precision);
    Value queries = turned(precision, current.get(QUERIES), earlier, isFirst);
    RaggedCache cache = new RaggedCache(parts, earlier, Math.max(total, room(parts)));
    Value keys =
        append(precision, cache, PAST_KEYS, turned(precision, current.get(KEYS), earlier, isFirst));
    Value values = append(precision, cache, PAST_VALUES, current.get(VALUES));
    List<Value> results =
        attend(
            precision,
            queries,
            Spelling.slice(parts, keys, 2, 0, total),
            Spelling.slice(parts, values, 2, 0, total),
            earlier);
    return Stream.concat(Stream.of(results.getFirst(), keys, values), results.stream().skip(1))
        .map(precision::leave)
        .toList();
  }

  /** Emits how many tokens each sequence has had before, as int64 [batch, 1]. */
  private static Value earlierTokens(Expansion parts, long total, boolean isFirst) {
    Sizes sizes = sizes(parts);
    if (parts.shape(LAST_POSITIONS).size() != sizes.batch) {
      throw parts.invalid(
          "seqlens_k must have %d elements, but has shape %s"
              .formatted(sizes.batch, parts.shape(LAST_POSITIONS)));
    }
    if (isFirst) {
      return parts.constant(Tensor.zeros(TensorType.of(DataType.INT64, sizes.batch, 1)));
    }
    Value last = CheckRange.of(parts, LAST_POSITIONS, "seqlens_k", sizes.tokens - 1, total - 1);
    return parts.sub(parts.reshape(last, sizes.batch, 1), parts.longs(sizes.tokens - 1));
  }

  /** Emits the new queries, keys and values, each as [batch, heads, tokens, size]. */
  private static List<Value> separate(Precision precision) {
    Expansion parts = precision.parts();
    Sizes sizes = sizes(parts);
    long keyWidth = sizes.keyHeads * sizes.size;
    List<Value> merged =
        parts.has(KEYS)
            ? List.of(precision.input(QUERIES), precision.input(KEYS), precision.input(VALUES))
            : Spelling.split(
                parts, precision.input(QUERIES), sizes.heads * sizes.size, keyWidth, keyWidth);
    return List.of(
        Spelling.separateHeads(parts, merged.get(QUERIES), sizes.heads),
        Spelling.separateHeads(parts, merged.get(KEYS), sizes.keyHeads),
        Spelling.separateHeads(parts, merged.get(VALUES), sizes.keyHeads));
  }

  private static Value append(Precision precision, RaggedCache cache, int past, Value added) {
    return precision.parts().has(past) ? cache.append(precision.input(past), added) : added;
  }

  private static Value turned(Precision precision, Value x, Value earlier, boolean isFirst) {
    Expansion parts = precision.parts();
    if (!parts.attributes().getFlag("do_rotary", false)) {
      return x;
    }
    if (!parts.has(COSINES) || !parts.has(SINES)) {
      throw parts.invalid("do_rotary needs cos_cache and sin_cache");
    }
    Value steps = Spelling.counting(parts, x.shape().dim(2));
    Value positions = parts.add(earlier, steps);
    if (parts.has(POSITIONS)) {
      positions = parts.cast(parts.input(POSITIONS), DataType.INT64);
      if (isFirst) { // Of a first prompt's positions, only the very first counts.
        positions =
            parts.add(Spelling.slice(parts, parts.reshape(positions, 1, -1), 1, 0, 1), steps);
      }
    }
    long[] table = Shape.of(Checks.dims(parts, COSINES, "cos_cache", 2)).dims();
    positions = CheckRange.of(parts, positions, "the rotary positions", 0, table[0] - 1);
    return parts
        .op(
            RotaryEmbedding.STANDARD,
            x,
            precision.input(COSINES),
            precision.input(SINES),
            positions)
        .with("rotary_embedding_dim", 2 * table[1])
        .with("interleaved", parts.attributes().getFlag("rotary_interleaved", false))
        .output();
  }

  /** Emits the result, and the scores if the node has that output. */
  private static List<Value> attend(
      Precision precision, Value queries, Value keys, Value values, Value earlier) {
    Expansion parts = precision.parts();
    long total = keys.shape().dim(2);
    Value bias = bias(precision, queries.shape().withDim(3, total), earlier);
    boolean hasSink = parts.has(SINKS) || parts.attributes().getInt("smooth_softmax", 0) == 1;
    boolean reports = parts.outputCount() > SCORES_OUTPUT;
    List<Value> results =
        parts
            .op(
                STANDARD,
                queries,
                hasSink ? withZeroToken(parts, keys) : keys,
                hasSink ? withZeroToken(parts, values) : values,
                hasSink ? withSink(precision, bias) : bias)
            .with("scale", (float) DotProduct.scale(parts, queries.shape().dim(3)))
            .with("softcap", parts.attributes().getFloat("softcap", 0))
            .with("qk_matmul_output_mode", parts.attributes().getInt("qk_output", 0) == 2 ? 3 : 2)
            .outputs(reports ? 4 : 1);
    Value y = Spelling.mergeHeads(parts, results.getFirst());
    if (!reports) {
      return List.of(y);
    }
    // A hidden key's score is reported as zero.
    Value scores = Spelling.slice(parts, results.getLast(), 3, 0, total);
    Value isHidden = parts.apply("Less", bias, parts.scalarLike(bias, Masks.HIDDEN / 2));
    return List.of(y, parts.apply("Where", isHidden, parts.scalarLike(scores, 0), scores));
  }

  private static Value bias(Precision precision, Shape scores, Value earlier) {
    Expansion parts = precision.parts();
    Masks masks = new Masks(precision, scores);
    Value positions =
        parts.add(
            parts.reshape(precision.enter(earlier), scores.dim(0), 1, 1, 1),
            masks.queryPositions(0));
    Value hidden = masks.future(positions);
    long window = parts.attributes().getInt("local_window_size", -1);
    if (window >= 0) {
      hidden = masks.either(hidden, masks.beforeWindow(positions, window));
    }
    Checks.addable(parts, SCORE_BIAS, "attention_bias", scores);
    return precision.plusInput(hidden, SCORE_BIAS);
  }

  /** A sink takes a share of the softmax and gives nothing, as one more token of zeros does. */
  private static Value withZeroToken(Emitter emitter, Value x) {
    return emitter.apply("Pad", x, emitter.longs(0, 1), null, emitter.longs(2));
  }

  private static Value withSink(Precision precision, Value bias) {
    Expansion parts = precision.parts();
    if (!parts.has(SINKS)) {
      return parts.apply("Pad", bias, parts.longs(0, 1), null, parts.longs(3));
    }
    Value sinks = parts.reshape(precision.input(SINKS), -1, 1, 1);
    Shape all = bias.shape().broadcast(sinks.shape());
    return Spelling.concat(
        parts,
        3,
        parts.apply("Expand", bias, parts.longs(all.dims())),
        parts.apply("Expand", sinks, parts.longs(all.withDim(3, 1).dims())));
  }
}
