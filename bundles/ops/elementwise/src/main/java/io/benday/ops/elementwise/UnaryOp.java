package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A function of one float, applied to each element. It is computed in double and rounded once. */
abstract class UnaryOp implements OpDefinition, PlainKernel, Differentiable, Elementwise {
  abstract DoubleUnaryOperator function(Attributes attributes);

  /** Returns the input's gradient. A rule that reads only the output lets the input be freed. */
  abstract Value gradient(Backward pass, Value dy);

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), function(call.attributes()));
  }

  @Override
  public final void differentiate(Backward pass) {
    pass.contribute(0, gradient(pass, pass.outputGradient(0)));
  }
}
