package io.benday.testkit;

import io.benday.error.RunFailedException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;

/** An op that no device knows. It negates its input, and fails on an infinite element. */
final class Tripwire implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return new OpId("io.benday.testkit", "Tripwire", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), Tripwire::negated);
  }

  private static double negated(double x) {
    if (Double.isInfinite(x)) {
      throw new RunFailedException("it fails, as the check has asked");
    }
    return -x;
  }
}
