package io.benday.ops.elementwise;

import io.benday.ir.Value;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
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
import java.util.PrimitiveIterator;

/** An op on two inputs that broadcast against each other. */
abstract class BinaryOp implements OpDefinition, PlainKernel, Foldable, Elementwise {
  /** Computes one element of the output from the elements of the inputs at two flat indices. */
  interface ElementKernel {
    void compute(long index, long left, long right);
  }

  /** Checks the inputs' element types, and returns the output's. */
  abstract DataType resultType(Operands operands);

  abstract ElementKernel kernel(Operands operands, Tensor a, Tensor b, Tensor y);

  @Override
  public final List<ValueType> infer(Operands operands) {
    if (operands.inputCount() != 2) {
      throw operands.invalid("it takes 2 inputs, but has " + operands.inputCount());
    }
    return List.of(TensorType.inferring(resultType(operands), () -> Broadcasting.shape(operands)));
  }

  @Override
  public final void evaluate(Invocation call) {
    Tensor y = call.output(0);
    ElementKernel kernel = kernel(call, call.input(0), call.input(1), y);
    PrimitiveIterator.OfLong left = Broadcasting.indices(call, 0);
    PrimitiveIterator.OfLong right = Broadcasting.indices(call, 1);
    for (long i = 0; i < y.size(); i++) {
      kernel.compute(i, left.nextLong(), right.nextLong());
    }
  }

  /** Respells broadcasting by axis in NumPy's rule, which patterns and fast kernels know. */
  @Override
  public final List<Value> fold(Expansion expansion) {
    return Broadcasting.isByAxis(expansion)
        ? List.of(
            expansion.apply(id().type(), expansion.input(0), Broadcasting.alignedRight(expansion)))
        : List.of();
  }

  @Override
  public final boolean isElementwise(Operands operands) {
    return !Broadcasting.isByAxis(operands);
  }
}
