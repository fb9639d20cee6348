package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;

/**
 * An op that passes no gradient on. Rounding is flat almost everywhere, and scales are not weights,
 * so training treats all that lies ahead of such an op as frozen.
 */
abstract class QuantisedOp implements OpDefinition, Differentiable {
  static OpId microsoft(String type) {
    return new OpId("com.microsoft", type, 1);
  }

  @Override
  public final void differentiate(Backward pass) {}

  @Override
  public final boolean isDifferentiable(int input) {
    return false;
  }
}
