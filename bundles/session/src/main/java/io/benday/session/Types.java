package io.benday.session;

import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;

/** Chooses between what a file declares and what inference finds. */
final class Types {
  private Types() {}

  /** Returns the preferred type, unless it lacks even a rank and the other knows more. */
  static ValueType orElse(ValueType preferred, ValueType other) {
    return switch (preferred) {
      case ValueType.Unknown _ -> other;
      case TensorType tensor when !tensor.shape().isRanked() && other instanceof TensorType hint ->
          tensor.withShape(hint.shape());
      default -> preferred;
    };
  }
}
