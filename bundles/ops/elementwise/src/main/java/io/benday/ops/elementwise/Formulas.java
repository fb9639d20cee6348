package io.benday.ops.elementwise;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.tensor.TensorType;

/** Small expressions that several gradient rules are made of. */
final class Formulas {
  private Formulas() {}

  static Value plus(Emitter emitter, Value value, double addend) {
    return emitter.add(value, emitter.scalarLike(value, addend));
  }

  static Value oneMinus(Emitter emitter, Value value) {
    return emitter.sub(emitter.scalarLike(value, 1), value);
  }

  static Value square(Emitter emitter, Value value) {
    return emitter.mul(value, value);
  }

  /** Returns (1 - x)(1 + x), which does not cancel near 1 as 1 - x^2 does. */
  static Value oneMinusSquare(Emitter emitter, Value value) {
    return emitter.mul(oneMinus(emitter, value), plus(emitter, value, 1));
  }

  static Value isAbove(Emitter emitter, Value value, double bound) {
    return emitter.apply("Greater", value, emitter.scalarLike(value, bound));
  }

  /** Returns whether the value lies strictly between the bounds. */
  static Value isBetween(Emitter emitter, Value value, double low, double high) {
    return emitter.apply(
        "And",
        isAbove(emitter, value, low),
        emitter.apply("Less", value, emitter.scalarLike(value, high)));
  }

  /** Returns the value where the condition holds, and 0 elsewhere. */
  static Value masked(Emitter emitter, Value condition, Value value) {
    return emitter.apply("Where", condition, value, emitter.scalarLike(value, 0));
  }

  /** Returns 0 where the condition holds, and the value elsewhere. */
  static Value maskedUnless(Emitter emitter, Value condition, Value value) {
    return emitter.apply("Where", condition, emitter.scalarLike(value, 0), value);
  }

  /** Casts to the other's element type, without reading the other if that type is known. */
  static Value castLike(Emitter emitter, Value value, Value like) {
    if (!(like.type() instanceof TensorType target)) {
      return emitter.apply("CastLike", value, like);
    }
    return value.type() instanceof TensorType type && type.dataType() == target.dataType()
        ? value
        : emitter.cast(value, target.dataType());
  }
}
