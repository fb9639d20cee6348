package io.benday.ops.microsoft;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * The standard RotaryEmbedding with its inputs in another order. A single position stands for the
 * first token's, and the size of a head may follow from the tables.
 */
@Component(service = OpDefinition.class)
public final class RotaryEmbedding extends MicrosoftOp {
  static final OpId STANDARD = OpId.onnx("RotaryEmbedding").since(23);

  private static final int POSITIONS = 1;
  private static final int COSINES = 2;
  private static final int SINES = 3;

  public RotaryEmbedding() {
    super("RotaryEmbedding");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape x = operands.floating(0).shape();
    if (x.isRanked() && x.rank() != 3 && x.rank() != 4) {
      throw operands.invalid("the input must have 3 or 4 dimensions, but has shape " + x);
    }
    if (operands.attributes().getFlag("is_packed_batching", false)) {
      throw new UnsupportedModelException("is_packed_batching is not supported");
    }
    operands.integer(POSITIONS);
    Checks.shape(operands, SINES, "sin_cache", Checks.dims(operands, COSINES, "cos_cache", 2));
    return List.of(operands.tensor(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Shape x = parts.shape(0);
    long turned = parts.attributes().getInt("rotary_embedding_dim", 0);
    long heads = parts.attributes().getInt("num_heads", 0);
    if (heads == 0 && x.rank() == 3) {
      if (turned != 0) {
        throw parts.invalid("rotary_embedding_dim needs num_heads");
      }
      heads = Checks.share(parts, x.dim(2), 2 * parts.shape(COSINES).dim(1), "turned features");
    }
    Value positions = parts.cast(parts.input(POSITIONS), DataType.INT64);
    if (positions.shape().size() == 1) {
      positions = parts.add(parts.reshape(positions, 1, 1), Spelling.counting(parts, x.dim(-2)));
    }
    positions = CheckRange.of(parts, positions, "position_ids", 0, parts.shape(COSINES).dim(0) - 1);
    return List.of(
        precision.leave(
            parts
                .op(
                    STANDARD,
                    precision.input(0),
                    precision.input(COSINES),
                    precision.input(SINES),
                    positions)
                .with("num_heads", heads)
                .with("rotary_embedding_dim", turned)
                .with("interleaved", parts.attributes().getFlag("interleaved", false))
                .output()));
  }
}
