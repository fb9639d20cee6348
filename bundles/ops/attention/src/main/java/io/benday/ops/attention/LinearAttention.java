package io.benday.ops.attention;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Attention whose memory is one matrix for each head of keys, [key size, value size]. Each token
 * writes the outer product of its key and value into it, and its queries then read it. A gated rule
 * first lets the matrix decay. A delta rule writes only a share of how far the value is from what
 * the matrix already gives for the key.
 *
 * <p>It is spelled out token by token, as the recurrent ops are.
 */
@Component(service = OpDefinition.class)
public final class LinearAttention implements OpDefinition, Decomposable {
  private static final int QUERIES = 0;
  private static final int KEYS = 1;
  private static final int VALUES = 2;
  private static final int PAST = 3;
  private static final int DECAY = 4;
  private static final int RATE = 5;

  private static final List<String> RULES = List.of("linear", "gated", "delta", "gated_delta");

  @Override
  public OpId id() {
    return OpId.onnx("LinearAttention").since(27);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    checkRule(operands);
    long[] x = Inputs.dims(operands, QUERIES, "query", Shape.ofRank(3));
    Shape tokens = Shape.of(x[0], x[1], Shape.UNKNOWN);
    Inputs.check(operands, KEYS, "key", tokens);
    Inputs.check(operands, VALUES, "value", tokens);
    Shape queries = Heads.shapeOf(operands, QUERIES, Attention.QUERY_HEADS);
    Shape state = stateShape(operands);
    long keyHeads = state.dimOrUnknown(1);
    long keySize = state.dimOrUnknown(2);
    long heads = operands.attributes().getInt(Attention.QUERY_HEADS);
    if (!Shape.mayEqual(queries.dimOrUnknown(Heads.SIZE_AXIS), keySize) || heads % keyHeads != 0) {
      throw operands.invalid(
          "queries of shape %s, as [batch, heads, tokens, size], cannot read a state of shape %s"
              .formatted(queries, state));
    }
    Inputs.check(operands, PAST, "past_state", state);
    checkWidth(operands, DECAY, "decay", tokens, keyHeads, operands.shape(KEYS).dimOrUnknown(2));
    checkWidth(operands, RATE, "beta", tokens, keyHeads, 1);
    Shape result = Heads.merged(queries.withDim(Heads.SIZE_AXIS, state.dimOrUnknown(3)));
    return List.of(
        operands.tensor(QUERIES).withShape(result), new TensorType(stateType(operands), state));
  }

  private static void checkRule(Operands operands) {
    String rule = operands.attributes().getString("update_rule", "gated_delta");
    if (!RULES.contains(rule)) {
      throw operands.invalid("update_rule must be one of %s, but is '%s'".formatted(RULES, rule));
    }
    boolean isGated = rule.startsWith("gated");
    boolean isDelta = rule.endsWith("delta");
    if (operands.has(DECAY) != isGated || operands.has(RATE) != isDelta) {
      throw operands.invalid(
          "update_rule '%s' takes %s decay and %s beta"
              .formatted(rule, isGated ? "a" : "no", isDelta ? "a" : "no"));
    }
  }

  private static void checkWidth(
      Operands operands, int input, String name, Shape tokens, long either, long or) {
    if (operands.has(input)) {
      long width = Inputs.dims(operands, input, name, tokens)[2];
      if (!Shape.mayEqual(width, either) && !Shape.mayEqual(width, or)) {
        throw operands.invalid(
            "%s must have %d or %d features, but has %d".formatted(name, either, or, width));
      }
    }
  }

  /** Returns [batch, key heads, key size, value size]. */
  private static Shape stateShape(Operands operands) {
    Shape keys = Heads.shapeOf(operands, KEYS, Attention.KEY_HEADS);
    Shape values = Heads.shapeOf(operands, VALUES, Attention.KEY_HEADS);
    return Shape.of(
        keys.dimOrUnknown(Heads.BATCH_AXIS),
        keys.dim(Heads.HEAD_AXIS),
        keys.dimOrUnknown(Heads.SIZE_AXIS),
        values.dimOrUnknown(Heads.SIZE_AXIS));
  }

  private static DataType stateType(Operands operands) {
    return operands.dataType(operands.has(PAST) ? PAST : QUERIES);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    long[] dims = stateShape(parts).dims();
    long[] x = parts.shape(QUERIES).dims();
    long heads = dims[1];
    long keySize = dims[2];
    long valueSize = dims[3];
    long group = parts.attributes().getInt(Attention.QUERY_HEADS) / heads;
    Value query = Inputs.widened(parts, QUERIES);
    Value state =
        parts.has(PAST)
            ? Inputs.widened(parts, PAST)
            : parts.apply("Expand", parts.scalarLike(query, 0), parts.longs(dims));
    if (x[1] == 0) {
      return outputs(parts, parts.reshape(query, x[0], 0, heads * group * valueSize), state);
    }
    List<Value> queries = byToken(parts, query, heads, group, keySize);
    List<Value> keys = byToken(parts, Inputs.widened(parts, KEYS), heads, keySize, 1);
    List<Value> values = byToken(parts, Inputs.widened(parts, VALUES), heads, 1, valueSize);
    List<Value> decays = parts.has(DECAY) ? decays(parts, heads) : List.of();
    List<Value> rates =
        parts.has(RATE)
            ? byToken(parts, Inputs.widened(parts, RATE), parts.shape(RATE).dim(2), 1, 1)
            : List.of();
    List<Value> read = new ArrayList<>();
    for (int token = 0; token < x[1]; token++) {
      Value key = keys.get(token);
      Value written = values.get(token);
      if (parts.has(DECAY)) {
        state = parts.mul(state, decays.get(token));
      }
      if (parts.has(RATE)) {
        Value recalled = parts.apply("MatMul", parts.reshape(key, x[0], heads, 1, keySize), state);
        written = parts.mul(parts.sub(written, recalled), rates.get(token));
      }
      state = parts.add(state, parts.mul(key, written));
      read.add(parts.apply("MatMul", queries.get(token), state));
    }
    Value all = parts.op(OpId.onnx("Concat"), read).with("axis", 1).output();
    float stated = parts.attributes().getFloat("scale", 0);
    Value y = parts.scale(all, stated != 0 ? stated : 1 / Math.sqrt((double) keySize));
    return outputs(parts, parts.reshape(y, x[0], x[1], heads * group * valueSize), state);
  }

  private static List<Value> outputs(Expansion parts, Value y, Value state) {
    return List.of(
        Inputs.convert(parts, y, parts.dataType(QUERIES)),
        Inputs.convert(parts, state, stateType(parts)));
  }

  /** A head has one factor, or one for each row of its matrix. */
  private static List<Value> decays(Expansion parts, long heads) {
    Value factors = parts.apply("Exp", Inputs.widened(parts, DECAY));
    return byToken(parts, factors, heads, parts.shape(DECAY).dim(2) / heads, 1);
  }

  /** Cuts [batch, tokens, features] into a [batch, heads, rows, columns] for each token. */
  private static List<Value> byToken(
      Emitter emitter, Value x, long heads, long rows, long columns) {
    long[] dims = x.shape().dims();
    return emitter
        .op("Split", emitter.reshape(x, dims[0], dims[1] * heads, rows, columns))
        .with("axis", 1)
        .with("num_outputs", dims[1])
        .outputs(Math.toIntExact(dims[1]));
  }
}
