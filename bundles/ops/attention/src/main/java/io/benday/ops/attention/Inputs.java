package io.benday.ops.attention;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;

/** Checks and converts the float inputs of this family's ops. */
final class Inputs {
  private Inputs() {}

  /** Checks that an input, if it is given, is of floats and may have a shape. */
  static void check(Operands operands, int input, String name, Shape expected) {
    if (operands.has(input)) {
      dims(operands, input, name, expected);
    }
  }

  /** Checks an input likewise, and returns its dimensions, of which any may be unknown. */
  static long[] dims(Operands operands, int input, String name, Shape expected) {
    Shape shape = operands.floating(input).shape();
    if (!shape.isCompatibleWith(expected)) {
      throw operands.invalid(
          "%s must have shape %s, but has shape %s".formatted(name, expected, shape));
    }
    return (shape.isRanked() ? shape : expected).dimsOrUnknown();
  }

  /** Returns an input as float32, or as float64 if input 0 is that. */
  static Value widened(Expansion parts, int input) {
    boolean isDouble = parts.dataType(0) == DataType.FLOAT64;
    return convert(parts, parts.input(input), isDouble ? DataType.FLOAT64 : DataType.FLOAT32);
  }

  static Value convert(Emitter emitter, Value value, DataType type) {
    return value.dataType() == type ? value : emitter.cast(value, type);
  }
}
