package io.benday.ops.attention;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * A depthwise convolution along the last axis of [batch, channels, length] that sees no later
 * position. The state holds the positions before the first, and is zeros unless it is given.
 */
@Component(service = OpDefinition.class)
public final class CausalConvWithState implements OpDefinition, Decomposable {
  private static final int WEIGHTS = 1;
  private static final int BIAS = 2;
  private static final int PAST = 3;

  private static final int LENGTH_AXIS = 2;

  @Override
  public OpId id() {
    return OpId.onnx("CausalConvWithState").since(27);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    hasSilu(operands);
    long[] dims = Inputs.dims(operands, 0, "input", Shape.ofRank(3));
    long taps = Inputs.dims(operands, WEIGHTS, "weight", Shape.of(dims[1], 1, Shape.UNKNOWN))[2];
    if (taps == 0) {
      throw operands.invalid("the kernel must not be empty");
    }
    Shape state = Shape.of(dims[0], dims[1], taps == Shape.UNKNOWN ? taps : taps - 1);
    Inputs.check(operands, BIAS, "bias", Shape.of(dims[1]));
    Inputs.check(operands, PAST, "past_state", state);
    return List.of(x, x.withShape(state));
  }

  private static boolean hasSilu(Operands operands) {
    String activation = operands.attributes().getString("activation", "none");
    return switch (activation) {
      case "silu", "swish" -> true;
      case "none" -> false;
      default ->
          throw operands.invalid(
              "activation must be silu, swish or none, but is '%s'".formatted(activation));
    };
  }

  /** The kernel is short, so it is a sum of shifted products, which devices fuse into one loop. */
  @Override
  public List<Value> decompose(Expansion parts) {
    long length = parts.shape(0).dim(LENGTH_AXIS);
    long taps = parts.shape(WEIGHTS).dim(LENGTH_AXIS);
    Value x = Inputs.widened(parts, 0);
    Value all =
        parts.has(PAST)
            ? parts.op("Concat", Inputs.widened(parts, PAST), x).with("axis", LENGTH_AXIS).output()
            : parts.apply("Pad", x, parts.longs(taps - 1, 0), null, parts.longs(LENGTH_AXIS));
    Value weights = parts.transpose(Inputs.widened(parts, WEIGHTS), 1, 0, 2);
    Value y =
        LongStream.range(0, taps)
            .mapToObj(tap -> parts.mul(cut(parts, all, tap, length), cut(parts, weights, tap, 1)))
            .reduce(parts::add)
            .orElseThrow();
    if (parts.has(BIAS)) {
      y = parts.add(y, parts.apply("Unsqueeze", Inputs.widened(parts, BIAS), parts.longs(1)));
    }
    if (hasSilu(parts)) {
      y = parts.mul(y, parts.apply("Sigmoid", y));
    }
    Value state = cut(parts, all, length, taps - 1);
    return List.of(
        Inputs.convert(parts, y, parts.dataType(0)),
        Inputs.convert(parts, state, parts.dataType(0)));
  }

  private static Value cut(Emitter emitter, Value x, long from, long count) {
    return emitter.apply(
        "Slice", x, emitter.longs(from), emitter.longs(from + count), emitter.longs(LENGTH_AXIS));
  }
}
