package io.benday.ops.elementwise;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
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
abstract class VariadicOp implements OpDefinition, PlainKernel, Differentiable {
  abstract double combine(double a, double b);

  abstract long combine(DataType type, long a, long b);

  /** Turns what all inputs combine to into the result. */
  double finish(double combined, int inputCount) {
    return combined;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.numeric(0).dataType();
    for (int input = 1; input < operands.inputCount(); input++) {
      operands.typed(input, type);
    }
    return List.of(new TensorType(type, Broadcasting.shape(operands)));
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
        y.setDouble(i, finish(result, count));
      } else {
        long result = inputs[0].getLong(indices[0].nextLong());
        for (int k = 1; k < count; k++) {
          result = combine(y.dataType(), result, inputs[k].getLong(indices[k].nextLong()));
        }
        y.setLong(i, result);
      }
    }
  }

  /** Gives every input the same gradient. */
  static void contributeToAll(Backward pass, Value gradient) {
    for (int input = 0; input < pass.inputCount(); input++) {
      if (pass.needs(input)) {
        pass.contribute(input, gradient);
      }
    }
  }
}
