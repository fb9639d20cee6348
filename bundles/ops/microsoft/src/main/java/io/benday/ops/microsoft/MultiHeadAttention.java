package io.benday.ops.microsoft;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Attention over queries, keys and values that are projected already, but for their bias. They come
 * in one of four forms:
 *
 * <ul>
 *   <li>each as [batch, tokens, heads * size];
 *   <li>keys and values as [batch, heads, tokens, size], which have had their bias;
 *   <li>keys and values in one input, as [batch, tokens, heads, 2, size];
 *   <li>all three in one input, as [batch, tokens, heads, 3, size].
 * </ul>
 *
 * <p>The optional outputs are the present keys and values, and the scores before the softmax.
 */
@Component(service = OpDefinition.class)
public final class MultiHeadAttention extends MicrosoftOp {
  private static final int QUERIES = 0;
  private static final int KEYS = 1;
  private static final int VALUES = 2;
  private static final int BIAS = 3;
  private static final int MASK = 4;
  private static final int SCORE_BIAS = 5;
  private static final int PAST_KEYS = 6;
  private static final int PAST_VALUES = 7;
  private static final int PAST_LENGTH = 8;
  private static final int BEAM_ORIGINS = 9;

  private static final List<String> NAMES = List.of("query", "key", "value");

  public MultiHeadAttention() {
    super("MultiHeadAttention");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.floating(QUERIES).dataType();
    if (operands.has(BEAM_ORIGINS)) {
      throw new UnsupportedModelException("cache_indirection, for beam search, is not supported");
    }
    if (operands.has(PAST_KEYS) != operands.has(PAST_VALUES)) {
      throw operands.invalid("past_key and past_value must be given together");
    }
    long[] q = dims(operands, QUERIES);
    long[] k = dims(operands, KEYS);
    long[] v = dims(operands, VALUES);
    if (!Shape.of(k).isCompatibleWith(Shape.of(q[0], q[1], Checks.ANY, q[3]))
        || !Shape.of(v).isCompatibleWith(Shape.of(k[0], k[1], k[2], Checks.ANY))) {
      throw operands.invalid(
          "queries %s, keys %s and values %s, each as [batch, heads, tokens, size], do not fit"
              .formatted(Shape.of(q), Shape.of(k), Shape.of(v)));
    }
    Checks.shape(
        operands, BIAS, "bias", Checks.product(q[1], Checks.sum(Checks.sum(q[3], k[3]), v[3])));
    long seen = k[2];
    long kept = k[2];
    if (operands.has(PAST_KEYS)) {
      long earlier = Checks.dims(operands, PAST_KEYS, "past_key", 4)[2];
      Checks.shape(operands, PAST_KEYS, "past_key", k[0], k[1], earlier, k[3]);
      Checks.shape(operands, PAST_VALUES, "past_value", v[0], v[1], earlier, v[3]);
      seen = operands.has(PAST_LENGTH) ? Checks.ANY : Checks.sum(earlier, k[2]);
      kept = operands.has(PAST_LENGTH) ? earlier : seen;
    }
    return List.of(
        TensorType.of(type, q[0], q[2], Checks.product(v[1], v[3])),
        TensorType.of(type, k[0], k[1], kept, k[3]),
        TensorType.of(type, v[0], v[1], kept, v[3]),
        TensorType.of(type, q[0], q[1], q[2], seen));
  }

  /** Returns the input that holds the queries, the keys or the values. */
  private static int holder(Operands operands, int part) {
    return part == QUERIES || operands.has(part) ? part : holder(operands, part - 1);
  }

  /** Returns how many of the three an input holds. */
  private static int packed(Operands operands, int input) {
    return input == holder(operands, VALUES) ? VALUES - input + 1 : 1;
  }

  /** Checks the queries, keys or values, and returns them as [batch, heads, tokens, size]. */
  private static long[] dims(Operands operands, int part) {
    long heads = Checks.positive(operands, "num_heads");
    int input = holder(operands, part);
    String name = NAMES.get(input);
    Shape shape = operands.typed(input, operands.dataType(QUERIES)).shape();
    if (packed(operands, input) > 1) {
      Checks.shape(
          operands,
          input,
          name,
          Checks.ANY,
          Checks.ANY,
          heads,
          packed(operands, input),
          Checks.ANY);
      long[] dims = Checks.dims(operands, input, name, 5);
      return new long[] {dims[0], heads, dims[1], dims[4]};
    }
    if (input != QUERIES && shape.rank() == 4) {
      return shape.dimsOrUnknown();
    }
    long[] dims = Checks.dims(operands, input, name, 3);
    return new long[] {dims[0], heads, dims[1], Checks.share(operands, dims[2], heads, "heads")};
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Cache keyCache = cache(precision, PAST_KEYS);
    Cache valueCache = cache(precision, PAST_VALUES);
    Value keys = keyCache.followedBy(biased(precision, KEYS));
    Value values = valueCache.followedBy(biased(precision, VALUES));
    DotProduct attention = new DotProduct(precision, MASK, SCORE_BIAS, keyCache.length());
    Value scores = attention.scores(biased(precision, QUERIES), keys);
    return List.of(
        attention.mix(scores, values),
        precision.leave(keyCache.present(keys)),
        precision.leave(valueCache.present(values)),
        precision.leave(scores));
  }

  private static Cache cache(Precision precision, int input) {
    Expansion parts = precision.parts();
    return parts.has(input)
        ? Cache.of(parts, precision.input(input), PAST_LENGTH)
        : Cache.empty(parts);
  }

  /** Emits the queries, keys or values with their bias, as [batch, heads, tokens, size]. */
  private static Value biased(Precision precision, int part) {
    Expansion parts = precision.parts();
    int input = holder(parts, part);
    Value x = precision.input(input);
    if (x.shape().rank() == 4) {
      return x;
    }
    long[] dims = Shape.of(dims(parts, part)).dims();
    if (packed(parts, input) > 1) {
      x =
          parts.reshape(
              Spelling.pick(parts, x, 3, part - input), dims[0], dims[2], dims[1] * dims[3]);
    }
    if (parts.has(BIAS)) {
      long from = part * Shape.of(dims(parts, QUERIES)).dim(3) * dims[1];
      x =
          parts.add(
              x, Spelling.slice(parts, precision.input(BIAS), 0, from, from + x.shape().dim(2)));
    }
    return Spelling.separateHeads(parts, x, dims[1]);
  }
}
