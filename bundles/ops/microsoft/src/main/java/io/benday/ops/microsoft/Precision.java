package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.DataType;

/**
 * The type that a node computes in. It is never narrower than float32, in which sums do not
 * overflow and devices are fastest.
 *
 * @param outer the type of the node's results
 */
record Precision(Expansion parts, DataType outer) {
  /** Returns the precision of a node whose results have input 0's type. */
  static Precision of(Expansion parts) {
    return new Precision(parts, parts.dataType(0));
  }

  DataType working() {
    return outer == DataType.FLOAT64 ? DataType.FLOAT64 : DataType.FLOAT32;
  }

  Value input(int index) {
    return enter(parts.input(index));
  }

  /** Adds an input to a value, if it is given. */
  Value plusInput(Value value, int index) {
    return parts.has(index) ? parts.add(value, input(index)) : value;
  }

  Value enter(Value value) {
    return convert(value, working());
  }

  Value leave(Value value) {
    return convert(value, outer);
  }

  /** Emits 0, 1, 2 and so on. */
  Value counting(long count) {
    return enter(Spelling.counting(parts, count));
  }

  Value convert(Value value, DataType type) {
    return value.dataType() == type ? value : parts.cast(value, type);
  }
}
