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
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Turns pairs of each head's leading features by angles that depend on the token's position. A pair
 * is two neighbours if {@code interleaved}, and otherwise one feature from each half.
 */
@Component(service = OpDefinition.class)
public final class RotaryEmbedding implements OpDefinition, Decomposable {
  private static final int COSINES = 1;
  private static final int SINES = 2;
  private static final int POSITIONS = 3;

  private static final String HEADS = "num_heads";

  @Override
  public OpId id() {
    return OpId.onnx("RotaryEmbedding").since(23);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape x = Heads.shapeOf(operands, 0, HEADS);
    long pairs = pairs(operands, x);
    Shape tokens = Shape.of(x.dimOrUnknown(Heads.BATCH_AXIS), x.dimOrUnknown(Heads.TOKEN_AXIS));
    Shape table = Shape.of(Shape.UNKNOWN, pairs);
    if (operands.has(POSITIONS)) {
      requireEach(operands, "position_ids", operands.integer(POSITIONS).shape(), tokens);
    } else {
      table = tokens.concat(Shape.of(pairs));
    }
    DataType type = operands.dataType(0);
    requireEach(operands, "cos_cache", operands.typed(COSINES, type).shape(), table);
    requireEach(operands, "sin_cache", operands.typed(SINES, type).shape(), table);
    return List.of(operands.tensor(0));
  }

  /** Checks a shape, in which one row may serve the whole batch. */
  private static void requireEach(Operands operands, String name, Shape actual, Shape expected) {
    if (!actual.isCompatibleWith(expected) && !actual.isCompatibleWith(expected.withDim(0, 1))) {
      throw operands.invalid(
          "%s must have shape %s for an input of shape %s, but has shape %s"
              .formatted(name, expected, operands.shape(0), actual));
    }
  }

  /** Returns how many pairs of each head are turned, which may be unknown. */
  private static long pairs(Operands operands, Shape x) {
    long size = x.dimOrUnknown(Heads.SIZE_AXIS);
    long stated = operands.attributes().getInt("rotary_embedding_dim", 0);
    if (stated == 0 && size == Shape.UNKNOWN) {
      return Shape.UNKNOWN;
    }
    long turned = stated == 0 ? size : stated;
    if (turned < 0 || turned % 2 != 0 || (size != Shape.UNKNOWN && turned > size)) {
      throw operands.invalid(
          "cannot turn %d features in pairs, in heads of shape %s".formatted(turned, x));
    }
    return turned / 2;
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value x = Heads.separate(parts, 0, HEADS);
    Shape shape = Shape.of(x.shape().dims());
    long turned = 2 * pairs(parts, shape);
    long rest = shape.dim(Heads.SIZE_AXIS) - turned;
    if (rest == 0) {
      return List.of(Heads.restore(parts, turn(parts, x)));
    }
    List<Value> cut = parts.op("Split", x, parts.longs(turned, rest)).with("axis", -1).outputs(2);
    return List.of(Heads.restore(parts, join(parts, turn(parts, cut.get(0)), cut.get(1))));
  }

  private static Value turn(Expansion parts, Value x) {
    boolean interleaved = parts.attributes().getFlag("interleaved", false);
    Shape inPairs = x.shape().withDim(-1, x.shape().dim(-1) / 2).concat(Shape.of(2));
    List<Value> halves =
        parts
            .op("Split", interleaved ? parts.reshape(x, inPairs.dims()) : x)
            .with("axis", -1)
            .with("num_outputs", 2)
            .outputs(2);
    long[] addedAxes =
        interleaved ? new long[] {Heads.HEAD_AXIS, -1} : new long[] {Heads.HEAD_AXIS};
    Value cos = forEachToken(parts, COSINES, addedAxes);
    Value sin = forEachToken(parts, SINES, addedAxes);
    Value real = parts.sub(parts.mul(halves.get(0), cos), parts.mul(halves.get(1), sin));
    Value imaginary = parts.add(parts.mul(halves.get(0), sin), parts.mul(halves.get(1), cos));
    return parts.reshapeLike(join(parts, real, imaginary), x);
  }

  private static Value forEachToken(Expansion parts, int table, long[] addedAxes) {
    Value rows =
        parts.has(POSITIONS)
            ? parts.apply("Gather", parts.input(table), parts.input(POSITIONS))
            : parts.input(table);
    return parts.apply("Unsqueeze", rows, parts.longs(addedAxes));
  }

  private static Value join(Emitter emitter, Value first, Value second) {
    return emitter.op("Concat", first, second).with("axis", -1).output();
  }
}
