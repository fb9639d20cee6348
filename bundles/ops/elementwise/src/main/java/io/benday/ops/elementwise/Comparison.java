package io.benday.ops.elementwise;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;

/** Compares two inputs of one type. Every comparison with NaN is false. */
abstract class Comparison extends BinaryOp {
  /** Takes a number below, at or above zero as the left element is below, at or above the right. */
  abstract boolean holds(int order);

  @Override
  DataType resultType(Operands operands) {
    operands.typed(1, operands.numeric(0).dataType());
    return DataType.BOOL;
  }

  @Override
  ElementKernel kernel(Operands operands, Tensor a, Tensor b, Tensor y) {
    DataType type = a.dataType();
    if (type.isFloating()) {
      return (i, left, right) -> y.setBoolean(i, holdsFor(a.getDouble(left), b.getDouble(right)));
    }
    return (i, left, right) ->
        y.setBoolean(i, holds(Integers.compare(type, a.getLong(left), b.getLong(right))));
  }

  private boolean holdsFor(double a, double b) {
    return a == b ? holds(0) : (a < b && holds(-1)) || (a > b && holds(1));
  }
}
