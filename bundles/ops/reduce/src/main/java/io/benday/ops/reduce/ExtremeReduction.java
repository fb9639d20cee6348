package io.benday.ops.reduce;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Operands;
import io.benday.tensor.DataType;

/**
 * Picks one element of each group, be it a number or a boolean. Ties share the gradient equally.
 */
abstract class ExtremeReduction extends ExactReduction {
  @Override
  final DataType dataType(Operands operands) {
    return operands.dataType(0) == DataType.BOOL ? DataType.BOOL : super.dataType(operands);
  }

  @Override
  final Value gradient(Backward pass, Value dy) {
    Value picked = pass.apply("CastLike", pass.apply("Equal", pass.input(0), result(pass)), dy);
    return pass.mul(picked, pass.div(dy, reduceAlike(pass, "ReduceSum", picked)));
  }
}
