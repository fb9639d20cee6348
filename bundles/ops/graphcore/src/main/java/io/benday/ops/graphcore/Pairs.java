package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;

/** What the element-wise ops of two operands share. */
final class Pairs {
  private Pairs() {}

  /** Checks that inputs 0 and 1 are numbers of one type, and broadcasts them. */
  static TensorType type(Operands operands) {
    DataType type = operands.numeric(0).dataType();
    return new TensorType(type, operands.shape(0).broadcast(operands.typed(1, type).shape()));
  }

  /** Does as {@link #type}, for an op that takes only integers. */
  static TensorType integers(Operands operands) {
    operands.integer(0);
    return type(operands);
  }

  /** Emits the remainder that has the dividend's sign. */
  static Value fmod(Emitter emitter, Value dividend, Value divisor) {
    return emitter.op("Mod", dividend, divisor).with("fmod", true).output();
  }
}
