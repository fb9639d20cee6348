package io.benday.ops.ml;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.Map;

/** Finds strings or numbers in a list. NaN finds NaN, and of repeated entries the last counts. */
final class Vocabulary {
  static final int ABSENT = -1;

  private final Map<Object, Integer> positions = new HashMap<>();
  private final DataType type;

  Vocabulary(Tensor entries) {
    type = entries.dataType();
    for (int at = 0; at < entries.size(); at++) {
      positions.put(key(entries, at), at);
    }
  }

  /** Checks that the elements to look up are strings if the list's are, and else numbers. */
  static void requireSameKind(Operands operands, DataType sought, String listName) {
    DataType listed = Lists.type(operands.attributes(), listName).dataType();
    if ((sought == DataType.STRING) != (listed == DataType.STRING)) {
      throw operands.invalid(
          "the input holds %s, which cannot be found among the %s of attribute '%s'"
              .formatted(sought, listed, listName));
    }
  }

  /** Returns the position of one of a tensor's elements, or {@link #ABSENT}. */
  int find(Tensor tensor, long index) {
    return positions.getOrDefault(key(tensor, index), ABSENT);
  }

  private Object key(Tensor tensor, long index) {
    if (type == DataType.STRING) {
      return tensor.getString(index);
    }
    if (type.isFloating()) {
      return tensor.getDouble(index) + 0.0; // Adding zero makes -0 into 0.
    }
    // No integer stands for NaN, which a cast would make 0.
    if (tensor.dataType().isFloating() && Double.isNaN(tensor.getDouble(index))) {
      return Double.NaN;
    }
    return tensor.getLong(index);
  }
}
