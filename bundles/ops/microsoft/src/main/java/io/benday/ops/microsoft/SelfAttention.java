package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;

/**
 * Attention of a sequence to itself, once one product has made its queries, keys and values. The
 * past and the present stack keys and values, as [2, batch, heads, tokens, size].
 *
 * @param mask the index of the node's input for this, as are the other components
 */
record SelfAttention(int mask, int past, int scoreBias, int pastLength) {
  /** The index of an input that an op lacks. */
  static final int ABSENT = Integer.MAX_VALUE;

  private static final int WEIGHTS = 1;
  private static final int BIAS = 2;
  private static final String WIDTHS = "qkv_hidden_sizes";

  /** The longest wavelength of the rotary embedding, over 2 pi, as GPT-NeoX has it. */
  private static final double ROTARY_BASE = 10_000;

  List<ValueType> infer(Operands operands, DataType type) {
    long[] x = Checks.dims(operands, 0, "input", 3);
    long[] widths = widths(operands);
    long heads = Checks.positive(operands, "num_heads");
    long size = Checks.share(operands, widths[0], heads, "heads");
    Checks.share(operands, widths[2], heads, "heads");
    long columns = Checks.sum(Checks.sum(widths[0], widths[1]), widths[2]);
    Checks.shape(operands, WEIGHTS, "weights", x[2], columns);
    Checks.shape(operands, BIAS, "bias", columns);
    Checks.shape(operands, past, "past", 2, x[0], heads, Checks.ANY, size);
    if (widths[0] != widths[2] && (operands.has(past) || wantsPresent(operands))) {
      throw operands.invalid("past and present need keys and values of one size");
    }
    long tokens = x[1];
    if (operands.has(past)) {
      long earlier = Checks.dims(operands, past, "past", 5)[3];
      tokens = operands.has(lengthInput(operands)) ? earlier : Checks.sum(earlier, tokens);
    }
    return List.of(
        TensorType.of(type, x[0], x[1], widths[2]),
        TensorType.of(type, 2, x[0], heads, tokens, size));
  }

  private static boolean wantsPresent(Operands operands) {
    return operands.outputCount() > 1;
  }

  private int lengthInput(Operands operands) {
    if (!operands.attributes().getFlag("past_present_share_buffer", false)) {
      return ABSENT;
    }
    if (operands.has(past) && !operands.has(pastLength)) {
      throw operands.invalid("past_present_share_buffer needs the input past_sequence_length");
    }
    return pastLength;
  }

  /** Returns the number of features in the queries, the keys and the values. */
  private static long[] widths(Operands operands) {
    if (!operands.attributes().has(WIDTHS)) {
      long columns = Checks.dims(operands, WEIGHTS, "weights", 2)[1];
      long third = Checks.share(operands, columns, 3, "projections");
      return new long[] {third, third, third};
    }
    long[] stated = operands.attributes().getInts(WIDTHS);
    if (stated.length != 3 || stated[0] != stated[1] || stated[0] < 1 || stated[2] < 1) {
      throw operands.invalid(
          "%s must be three sizes, the first two equal, but is %s"
              .formatted(WIDTHS, Arrays.toString(stated)));
    }
    return stated;
  }

  /** Emits the node's outputs from the product of its input and weights. */
  List<Value> attend(Precision precision, Value product) {
    Expansion parts = precision.parts();
    long heads = parts.attributes().getInt("num_heads");
    List<Value> projected =
        Spelling.split(parts, precision.plusInput(product, BIAS), widths(parts)).stream()
            .map(merged -> Spelling.separateHeads(parts, merged, heads))
            .toList();
    Cache keyCache = cache(precision, 0);
    Cache valueCache = cache(precision, 1);
    long earlier = keyCache.length();
    Value queries = turned(precision, projected.get(0), earlier);
    Value keys = keyCache.followedBy(turned(precision, projected.get(1), earlier));
    Value values = valueCache.followedBy(projected.get(2));
    DotProduct attention = new DotProduct(precision, mask, scoreBias, earlier);
    Value y = attention.mix(attention.scores(queries, keys), values);
    if (!wantsPresent(parts)) {
      return List.of(y);
    }
    Value present =
        Spelling.concat(
            parts,
            0,
            parts.apply("Unsqueeze", keyCache.present(keys), parts.longs(0)),
            parts.apply("Unsqueeze", valueCache.present(values), parts.longs(0)));
    return List.of(y, precision.leave(present));
  }

  private Cache cache(Precision precision, int half) {
    Expansion parts = precision.parts();
    return parts.has(past)
        ? Cache.of(parts, Spelling.pick(parts, precision.input(past), 0, half), lengthInput(parts))
        : Cache.empty(parts);
  }

  private static Value turned(Precision precision, Value x, long firstPosition) {
    Expansion parts = precision.parts();
    if (!parts.attributes().getFlag("do_rotary", false)) {
      return x;
    }
    long size = x.shape().dim(3);
    long stated = parts.attributes().getInt("rotary_embedding_dim", 0);
    long pairs = Math.clamp(stated == 0 ? size : stated, 0, size) / 2;
    Tensor angles = Tensor.zeros(TensorType.of(DataType.FLOAT64, 1, x.shape().dim(2), pairs));
    for (long index = 0; index < angles.size(); index++) {
      long position = firstPosition + index / pairs;
      angles.setDouble(
          index, position * StrictMath.pow(ROTARY_BASE, -(double) (index % pairs) / pairs));
    }
    Value angle = parts.constant(angles);
    Value cosines = precision.enter(parts.apply("Cos", angle));
    Value sines = precision.enter(parts.apply("Sin", angle));
    return parts
        .op(RotaryEmbedding.STANDARD, x, cosines, sines)
        .with("rotary_embedding_dim", stated)
        .output();
  }
}
