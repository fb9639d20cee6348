package io.benday.ops.graphcore;

import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.Modifier;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A function of each element of one floating-point tensor. */
abstract class RealFunction extends GraphcoreOp
    implements PlainKernel, Differentiable, Elementwise, Modifier {
  private final DoubleUnaryOperator function;

  RealFunction(String type, DoubleUnaryOperator function) {
    super(type);
    this.function = function;
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public final void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), function);
  }
}
