package io.benday.ops.elementwise;

import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;

/** Combines any number of inputs, of one type, that broadcast against each other. */
abstract class VariadicOp implements OpDefinition, PlainKernel, Differentiable, Elementwise {
  abstract double combine(double a, double b);

  abstract long combine(DataType type, long a, long b);

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(commonType(operands));
  }

  /** Checks that all inputs are numbers of one type, and returns it in their broadcast shape. */
  static TensorType commonType(Operands operands) {
    DataType type = operands.numeric(0).dataType();
    for (int input = 1; input < operands.inputCount(); input++) {
      operands.typed(input, type);
    }
    return new TensorType(type, Broadcasting.shape(operands));
  }

  @Override
  public final void evaluate(Invocation call) {
    int count = call.inputCount();
    Tensor[] inputs = new Tensor[count];
    PrimitiveIterator.OfLong[] indices = new PrimitiveIterator.OfLong[count];
    Arrays.setAll(inputs, call::input);
    Arrays.setAll(indices, input -> Broadcasting.indices(call, input));
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      if (y.dataType().isFloating()) {
        double result = inputs[0].getDouble(indices[0].nextLong());
        for (int k = 1; k < count; k++) {
          result = combine(result, inputs[k].getDouble(indices[k].nextLong()));
        }
        y.setDouble(i, result);
      } else {
        long result = inputs[0].getLong(indices[0].nextLong());
        for (int k = 1; k < count; k++) {
          result = combine(y.dataType(), result, inputs[k].getLong(indices[k].nextLong()));
        }
        y.setLong(i, result);
      }
    }
  }
}
