package io.benday.ops.elementwise;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** A function of one number that takes integers too, and keeps them exact. */
abstract class NumericUnaryOp extends UnaryOp {
  abstract LongUnaryOperator integerFunction(DataType type);

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.numeric(0));
  }

  @Override
  public void evaluate(Invocation call) {
    if (call.dataType(0).isFloating()) {
      super.evaluate(call);
      return;
    }
    LongUnaryOperator function = integerFunction(call.dataType(0));
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      y.setLong(i, function.applyAsLong(x.getLong(i)));
    }
  }
}
