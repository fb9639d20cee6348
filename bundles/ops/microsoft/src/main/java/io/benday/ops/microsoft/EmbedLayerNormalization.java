package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * BERT's first layer: it sums the embeddings of each token's word, position and segment, and
 * normalises them. The optional outputs are the count of unmasked tokens in each sequence, which
 * {@link Attention} takes as its mask, and the sum.
 */
@Component(service = OpDefinition.class)
public final class EmbedLayerNormalization extends MicrosoftOp {
  private static final int WORD_IDS = 0;
  private static final int SEGMENT_IDS = 1;
  private static final int WORDS = 2;
  private static final int POSITIONS = 3;
  private static final int SEGMENTS = 4;
  private static final int SCALE = 5;
  private static final int SHIFT = 6;
  private static final int MASK = 7;
  private static final int POSITION_IDS = 8;

  public EmbedLayerNormalization() {
    super("EmbedLayerNormalization");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.integer(WORD_IDS);
    long[] ids = Checks.dims(operands, WORD_IDS, "input_ids", 2);
    long width = Checks.dims(operands, WORDS, "word_embedding", 2)[1];
    if (operands.has(SEGMENT_IDS) != operands.has(SEGMENTS)) {
      throw operands.invalid("segment_ids and segment_embedding must be given together");
    }
    Checks.shape(operands, SEGMENT_IDS, "segment_ids", ids);
    Checks.shape(operands, MASK, "mask", ids);
    Checks.shape(operands, POSITION_IDS, "position_ids", Checks.ANY, ids[1]);
    Checks.shape(operands, POSITIONS, "position_embedding", Checks.ANY, width);
    Checks.shape(operands, SEGMENTS, "segment_embedding", Checks.ANY, width);
    Checks.shape(operands, SCALE, "gamma", width);
    Checks.shape(operands, SHIFT, "beta", width);
    TensorType embedded = operands.floating(WORDS).withShape(Shape.of(ids[0], ids[1], width));
    return List.of(embedded, TensorType.of(DataType.INT32, ids[0]), embedded);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = new Precision(parts, parts.dataType(WORDS));
    Value sum = parts.add(lookUp(precision, WORDS, WORD_IDS), positions(precision));
    if (parts.has(SEGMENTS)) {
      sum = parts.add(sum, lookUp(precision, SEGMENTS, SEGMENT_IDS));
    }
    Value counts =
        parts.has(MASK)
            ? parts.reduceSum(
                precision.convert(parts.input(MASK), DataType.INT32), /* keepDims= */ false, 1)
            : parts.constant(
                Tensor.zeros(TensorType.of(DataType.INT32, parts.shape(WORD_IDS).dim(0))));
    Value y = Norms.layerNorm(precision, sum, SCALE, SHIFT);
    return List.of(precision.leave(y), counts, precision.leave(sum));
  }

  private static Value lookUp(Precision precision, int table, int ids) {
    Expansion parts = precision.parts();
    return precision.enter(parts.apply("Gather", parts.input(table), parts.input(ids)));
  }

  private static Value positions(Precision precision) {
    Expansion parts = precision.parts();
    if (parts.has(POSITION_IDS)) {
      return lookUp(precision, POSITIONS, POSITION_IDS);
    }
    long tokens = parts.shape(WORD_IDS).dim(1);
    long rows = parts.shape(POSITIONS).dim(0);
    if (tokens > rows) {
      throw parts.invalid(
          "there are %d tokens, but position_embedding has only %d rows".formatted(tokens, rows));
    }
    return precision.enter(Spelling.slice(parts, parts.input(POSITIONS), 0, 0, tokens));
  }
}
