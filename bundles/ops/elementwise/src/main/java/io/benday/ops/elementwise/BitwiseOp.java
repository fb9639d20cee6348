package io.benday.ops.elementwise;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.function.LongBinaryOperator;

/** Combines the bits of two integers of one type. */
abstract class BitwiseOp extends BinaryOp {
  abstract LongBinaryOperator onBits(Operands operands);

  @Override
  DataType resultType(Operands operands) {
    return operands.typed(1, operands.integer(0).dataType()).dataType();
  }

  @Override
  final ElementKernel kernel(Operands operands, Tensor a, Tensor b, Tensor y) {
    LongBinaryOperator function = onBits(operands);
    return (i, left, right) ->
        y.setLong(i, function.applyAsLong(a.getLong(left), b.getLong(right)));
  }
}
