package io.benday.ops.elementwise;

import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/**
 * Converts elements to another type. Floats round to nearest, and integers truncate and wrap; but
 * see {@link Narrowing} for the smallest types.
 */
abstract class Conversion implements OpDefinition, PlainKernel, Foldable, Differentiable {
  abstract DataType target(Operands operands);

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(target(operands), () -> operands.shape(0)));
  }

  @Override
  public final void evaluate(Invocation call) {
    Tensor x = call.input(0);
    DataType target = target(call);
    if (x.dataType() == target) {
      call.output(0).copyFrom(0, x, 0, x.size());
    } else if (target.isNarrow() && !(target.isInteger() && x.dataType().isInteger())) {
      call.output(0).mapFrom(numbers(x), Narrowing.to(target, call));
    } else if (x.dataType() == DataType.STRING) {
      NumberText.parse(x, call.output(0));
    } else if (target == DataType.STRING) {
      NumberText.format(x, call.output(0));
    } else {
      call.setOutput(0, x.cast(target));
    }
  }

  private static Tensor numbers(Tensor x) {
    if (x.dataType() != DataType.STRING) {
      return x;
    }
    Tensor parsed = Tensor.zeros(x.type().withDataType(DataType.FLOAT64));
    NumberText.parse(x, parsed);
    return parsed;
  }

  @Override
  public final void differentiate(Backward pass) {
    pass.contribute(0, Formulas.castLike(pass, pass.outputGradient(0), pass.input(0)));
  }

  @Override
  public final boolean isDifferentiable(int input) {
    return input == 0;
  }
}
