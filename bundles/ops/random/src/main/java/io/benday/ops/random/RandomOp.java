package io.benday.ops.random;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.op.Stochastic;
import io.benday.tensor.DataType;

/** An op that exists only to be {@linkplain Stochastic#draw drawn}. */
abstract class RandomOp implements OpDefinition, Stochastic, PlainKernel, Differentiable {
  @Override
  public final boolean isPure() {
    return false;
  }

  @Override
  public void evaluate(Invocation call) {
    throw new UnsupportedModelException(
        "it has no key to draw random numbers from; the transform RandomKeys gives one, and must"
            + " be installed and switched on");
  }

  /** No gradient flows through a draw. */
  @Override
  public boolean isDifferentiable(int input) {
    return false;
  }

  @Override
  public void differentiate(Backward pass) {}

  static Value uniform(Emitter emitter, Value key, Value shape) {
    return emitter.op(UniformNoise.ID, key, shape).output();
  }

  /** Returns the type that the attribute {@code dtype} names, or else input 0's, or float32. */
  static DataType resultType(Operands operands) {
    if (operands.attributes().has("dtype")) {
      return DataType.ofOnnxCode(operands.attributes().getInt("dtype"));
    }
    return operands.has(0) ? operands.dataType(0) : DataType.FLOAT32;
  }
}
