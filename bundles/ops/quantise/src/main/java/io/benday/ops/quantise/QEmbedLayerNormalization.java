package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** EmbedLayerNormalization whose three tables, scale and shift are each stored in 8 bits. */
@Component(service = OpDefinition.class)
public final class QEmbedLayerNormalization extends QuantisedOp implements Decomposable, Foldable {
  private static final int WORD_IDS = 0;
  private static final int SEGMENT_IDS = 1;
  private static final int WORDS = 2;
  private static final int POSITIONS = 3;
  private static final int SEGMENTS = 4;
  private static final int GAMMA = 5;
  private static final int BETA = 6;
  private static final int MASK = 7;

  /** How far behind each quantised input its scale and its zero point come. */
  private static final int TO_SCALE = 6;

  private static final int TO_ZERO_POINT = 11;

  @Override
  public OpId id() {
    return microsoft("QEmbedLayerNormalization");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.integer(WORD_IDS);
    for (int input = WORDS; input <= BETA; input++) {
      if (input != SEGMENTS || operands.has(input)) {
        Codes.byteType(operands, input, input + TO_ZERO_POINT);
        operands.typed(input + TO_SCALE, DataType.FLOAT32);
        Steps.requireSingle(operands, input + TO_SCALE);
      }
    }
    Shape ids = operands.shape(WORD_IDS);
    Shape words = operands.shape(WORDS);
    if (ids.rank() != 2 || words.rank() != 2) {
      throw operands.invalid(
          "the ids and the word table must be matrices, but are %s and %s".formatted(ids, words));
    }
    return List.of(
        new TensorType(DataType.FLOAT32, ids.concat(words.slice(1, 2))),
        new TensorType(DataType.INT32, ids.slice(0, 1)));
  }

  /** Spelled out early, the tables are dequantised once and not for each plan. */
  @Override
  public List<Value> fold(Expansion node) {
    return decompose(node);
  }

  @Override
  public List<Value> decompose(Expansion node) {
    return node.op(
            microsoft("EmbedLayerNormalization"),
            node.input(WORD_IDS),
            Steps.optional(node, SEGMENT_IDS),
            dequantised(node, WORDS),
            dequantised(node, POSITIONS),
            dequantised(node, SEGMENTS),
            dequantised(node, GAMMA),
            dequantised(node, BETA),
            Steps.optional(node, MASK))
        .with(node.attributes())
        .outputs(2);
  }

  private static @Nullable Value dequantised(Expansion node, int input) {
    return node.has(input)
        ? node.apply(
            "DequantizeLinear",
            node.input(input),
            node.input(input + TO_SCALE),
            Steps.optional(node, input + TO_ZERO_POINT))
        : null;
  }
}
