package io.benday.ops.attention;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.osgi.service.component.annotations.Component;

/**
 * Scaled dot-product attention. Several query heads may share a head of keys and values, and those
 * of earlier tokens may be given apart. A query that may see no key at all gives zeros.
 *
 * <p>It is spelled as exporters spell it, {@code MatMul(Softmax(MatMul(q, k) * scale + bias), v)},
 * so that a device which fuses theirs fuses this too.
 */
@Component(service = OpDefinition.class)
public final class Attention implements OpDefinition, Decomposable {
  static final int QUERIES = 0;
  static final int KEYS = 1;
  static final int VALUES = 2;
  static final int MASK = 3;
  static final int PAST_KEYS = 4;
  static final int PAST_VALUES = 5;
  static final int KEY_COUNTS = 6;

  static final String QUERY_HEADS = "q_num_heads";
  static final String KEY_HEADS = "kv_num_heads";

  @Override
  public OpId id() {
    return OpId.onnx("Attention").since(23);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    AttentionShapes shapes = AttentionShapes.of(operands);
    TensorType queries = operands.tensor(QUERIES);
    reportedStage(operands);
    return List.of(
        TensorType.inferring(
            queries.dataType(),
            () ->
                Heads.areMerged(queries.shape()) ? Heads.merged(shapes.result()) : shapes.result()),
        queries.withShape(shapes.keys()),
        operands.tensor(VALUES).withShape(shapes.values()),
        queries.withShape(shapes.scores()));
  }

  /** Returns which scores the last output holds: scaled, capped, masked or normalised. */
  private static int reportedStage(Operands operands) {
    long mode = operands.attributes().getInt("qk_matmul_output_mode", 0);
    if (mode < 0 || mode > 3) {
      throw operands.invalid("qk_matmul_output_mode must be 0 to 3, but is " + mode);
    }
    return (int) mode;
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    AttentionShapes shapes = AttentionShapes.of(parts);
    DataType working = workingType(parts);
    Grouping groups = new Grouping(parts, shapes, working);
    Value keys = withPast(parts, KEYS, PAST_KEYS);
    Value values = withPast(parts, VALUES, PAST_VALUES);
    Value queries = groups.enter(Heads.separate(parts, QUERIES, QUERY_HEADS));
    Value columns = groups.enter(parts.transpose(keys, 0, 1, 3, 2));
    Value scaled = parts.scale(parts.apply("MatMul", queries, columns), scale(parts, shapes));
    Value capped = cap(parts, scaled);

    Optional<ScoreBias> bias = ScoreBias.of(parts, shapes.scores(), working);
    Value masked = bias.map(b -> parts.add(capped, groups.enter(b.safe()))).orElse(capped);
    Value weights = parts.apply("Softmax", masked);
    Optional<Value> seesKeys = bias.flatMap(ScoreBias::seesKeys).map(groups::enter);
    UnaryOperator<Value> zeroBlindRows = rows -> seesKeys.map(s -> parts.mul(rows, s)).orElse(rows);
    Value mixed = zeroBlindRows.apply(parts.apply("MatMul", weights, groups.enter(values)));

    List<Value> outputs =
        new ArrayList<>(
            List.of(Heads.restore(parts, groups.leave(mixed, shapes.result())), keys, values));
    // A second reader of the scores would keep a device from fusing them away.
    if (parts.outputCount() > outputs.size()) {
      Value reported =
          switch (reportedStage(parts)) {
            case 0 -> scaled;
            case 1 -> capped;
            case 2 -> bias.map(b -> parts.add(capped, groups.enter(b.exact()))).orElse(capped);
            default -> zeroBlindRows.apply(weights);
          };
      outputs.add(groups.leave(reported, shapes.scores()));
    }
    return outputs;
  }

  /** Never narrower than float32, in which scores do not overflow and devices are fastest. */
  static DataType workingType(Operands operands) {
    long wide = DataType.FLOAT64.onnxCode();
    return operands.dataType(QUERIES) == DataType.FLOAT64
            || operands.attributes().getInt("softmax_precision", 0) == wide
        ? DataType.FLOAT64
        : DataType.FLOAT32;
  }

  private static Value withPast(Expansion parts, int input, int past) {
    Value current = Heads.separate(parts, input, KEY_HEADS);
    return parts.has(past)
        ? parts.op("Concat", parts.input(past), current).with("axis", Heads.TOKEN_AXIS).output()
        : current;
  }

  static double scale(Operands operands, AttentionShapes shapes) {
    return operands.attributes().has("scale")
        ? operands.attributes().getFloat("scale")
        : 1 / Math.sqrt((double) shapes.queries().dim(Heads.SIZE_AXIS));
  }

  private static Value cap(Expansion parts, Value scores) {
    double limit = parts.attributes().getFloat("softcap", 0);
    return limit > 0
        ? parts.scale(parts.apply("Tanh", parts.scale(scores, 1 / limit)), limit)
        : scores;
  }
}
