package io.benday.ops.shape;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;

/** Copies the places that the indices name, in their order. {@link Scattering} is its inverse. */
abstract class Gathering extends Rearrangement {
  abstract Addressing addressing();

  @Override
  final Shape outputShape(Operands operands) {
    return addressing().namedShape(operands);
  }

  @Override
  public final void evaluate(Invocation call) {
    Tensor data = call.input(0);
    Tensor y = call.output(0);
    addressing().forEachRun(call, (from, to, length) -> y.copyFrom(to, data, from, length));
  }
}
