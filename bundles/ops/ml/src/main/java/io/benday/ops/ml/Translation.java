package io.benday.ops.ml;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;

/** Maps keys to the values at the same positions, and all else to a fallback. */
record Translation(Vocabulary keys, Tensor values, Tensor fallback) {
  static Translation of(Attributes attributes, Tensor keys, Tensor values) {
    if (keys.size() != values.size()) {
      throw new InvalidModelException(
          "it has %d keys, but %d values".formatted(keys.size(), values.size()));
    }
    return new Translation(new Vocabulary(keys), values, fallback(attributes, values.dataType()));
  }

  private static Tensor fallback(Attributes attributes, DataType type) {
    if (attributes.has("default_tensor")) {
      Tensor given = attributes.getTensor("default_tensor");
      if (given.size() != 1 || given.dataType() != type) {
        throw new InvalidModelException(
            "attribute 'default_tensor' must be one %s, but is %s".formatted(type, given.type()));
      }
      return given;
    }
    if (type == DataType.STRING) {
      return Tensor.of(new String[] {attributes.getString("default_string", "_Unused")});
    }
    return type.isFloating()
        ? Tensor.scalar(type, attributes.getFloat("default_float", -0f))
        : Tensor.of(new long[] {attributes.getInt("default_int64", -1)}).cast(type);
  }

  void apply(Tensor source, Tensor target) {
    for (long at = 0; at < source.size(); at++) {
      int found = keys.find(source, at);
      if (found == Vocabulary.ABSENT) {
        target.copyFrom(at, fallback, 0, 1);
      } else {
        target.copyFrom(at, values, found, 1);
      }
    }
  }
}
