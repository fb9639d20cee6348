package io.benday.ops.elementwise;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;

/** Combines two booleans. */
abstract class LogicalOp extends BinaryOp {
  abstract boolean apply(boolean a, boolean b);

  @Override
  final DataType resultType(Operands operands) {
    operands.typed(0, DataType.BOOL);
    return operands.typed(1, DataType.BOOL).dataType();
  }

  @Override
  final ElementKernel kernel(Operands operands, Tensor a, Tensor b, Tensor y) {
    return (i, left, right) -> y.setBoolean(i, apply(a.getBoolean(left), b.getBoolean(right)));
  }
}
