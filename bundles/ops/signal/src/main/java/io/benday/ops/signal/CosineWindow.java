package io.benday.ops.signal;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/** A window a0 - a1 cos(t) + a2 cos(2t), where t makes one turn. */
abstract class CosineWindow implements OpDefinition, PlainKernel {
  private final double a0;
  private final double a1;
  private final double a2;

  CosineWindow(double a0, double a1, double a2) {
    this.a0 = a0;
    this.a1 = a1;
    this.a2 = a2;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(
        TensorType.of(Scalars.outputType(operands), Scalars.size(operands, 0, "size", 0)));
  }

  /** A periodic window stops one step short of the turn. A symmetric one of size 1 is its peak. */
  @Override
  public void evaluate(Invocation call) {
    Tensor window = call.output(0);
    long steps = call.attributes().getFlag("periodic", true) ? window.size() : window.size() - 1;
    for (long i = 0; i < window.size(); i++) {
      double angle = steps == 0 ? Math.PI : 2 * Math.PI * i / steps;
      window.setDouble(i, a0 + a2 * StrictMath.cos(2 * angle) - a1 * StrictMath.cos(angle));
    }
  }
}
