package io.benday.ops.shape;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Locale;

/** How a scatter combines an update with the element that is in its place. */
enum ScatterReduction {
  NONE,
  ADD,
  MUL,
  MAX,
  MIN;

  static ScatterReduction of(Operands operands) {
    String name = operands.attributes().getString("reduction", "none");
    return Arrays.stream(values())
        .filter(reduction -> reduction.attribute().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                operands.invalid(
                    "reduction must be none, add, mul, max or min, but is '" + name + "'"));
  }

  String attribute() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Combines a run of updates into the target. */
  void apply(Tensor target, long to, Tensor updates, long from, long length) {
    if (this == NONE) {
      target.copyFrom(to, updates, from, length);
      return;
    }
    DataType type = target.dataType();
    for (long i = 0; i < length; i++) {
      if (type.isFloating()) {
        target.setDouble(to + i, combine(target.getDouble(to + i), updates.getDouble(from + i)));
      } else {
        target.setLong(to + i, combine(type, target.getLong(to + i), updates.getLong(from + i)));
      }
    }
  }

  private double combine(double old, double update) {
    return switch (this) {
      case NONE -> update;
      case ADD -> old + update;
      case MUL -> old * update;
      case MAX -> Math.max(old, update);
      case MIN -> Math.min(old, update);
    };
  }

  private long combine(DataType type, long old, long update) {
    boolean rises = type.isUnsigned() ? Long.compareUnsigned(old, update) < 0 : old < update;
    return switch (this) {
      case NONE -> update;
      case ADD -> old + update;
      case MUL -> old * update;
      case MAX -> rises ? update : old;
      case MIN -> rises ? old : update;
    };
  }
}
