package io.benday.ops.norm;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.tensor.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Emits ops that bring each lane of a node's input 0 to unit variance, and their gradient. They
 * work in float32 at least, since squares overflow 16-bit floats.
 */
final class Standardization {
  private final Expansion emitter;
  private final Lanes lanes;
  private final @Nullable Value mean;
  private final Value variance;
  private final Value inverseDeviation;
  private final Value result;

  private Standardization(Expansion emitter, Lanes lanes, boolean centred) {
    this.emitter = emitter;
    this.lanes = lanes;
    Value x = widen(emitter, emitter.input(0));
    mean = centred ? lanes.mean(emitter, x) : null;
    Value distance = mean == null ? x : emitter.sub(x, mean);
    variance = lanes.mean(emitter, emitter.mul(distance, distance));
    inverseDeviation = inverseDeviation(emitter, variance);
    result = emitter.mul(distance, inverseDeviation);
  }

  static Standardization aboutMean(Expansion emitter, Lanes lanes) {
    return new Standardization(emitter, lanes, /* centred= */ true);
  }

  static Standardization aboutZero(Expansion emitter, Lanes lanes) {
    return new Standardization(emitter, lanes, /* centred= */ false);
  }

  static Value inverseDeviation(Expansion emitter, Value variance) {
    Value epsilon = emitter.scalarLike(variance, Moments.epsilon(emitter));
    Value deviation = emitter.apply("Sqrt", emitter.add(variance, epsilon));
    return emitter.div(emitter.scalarLike(variance, 1), deviation);
  }

  /** Converts to the type that the node's statistics are worked out in. */
  static Value widen(Expansion emitter, Value value) {
    boolean isDouble = emitter.dataType(0) == DataType.FLOAT64;
    return convert(emitter, value, isDouble ? DataType.FLOAT64 : DataType.FLOAT32);
  }

  static Value convert(Emitter emitter, Value value, DataType target) {
    return value.dataType() == target ? value : emitter.cast(value, target);
  }

  Value mean() {
    return mean == null ? emitter.zerosLike(variance) : mean;
  }

  Value variance() {
    return variance;
  }

  Value inverseDeviation() {
    return inverseDeviation;
  }

  Value result() {
    return result;
  }

  /** Takes out of the result's gradient what would only move a lane's mean or its variance. */
  Value inputGradient(Value resultGradient) {
    Value stretch = lanes.mean(emitter, emitter.mul(resultGradient, result));
    Value rest = emitter.sub(resultGradient, emitter.mul(result, stretch));
    if (mean != null) {
      rest = emitter.sub(rest, lanes.mean(emitter, resultGradient));
    }
    return emitter.mul(rest, inverseDeviation);
  }
}
