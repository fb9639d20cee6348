package io.benday.ops.reduce;

import io.benday.op.Invocation;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;

/** A reduction that keeps integers exact. */
abstract class ExactReduction extends Reduction {
  abstract long reduce(DataType type, long[] group);

  @Override
  public final void evaluate(Invocation call) {
    if (call.dataType(0).isFloating()) {
      super.evaluate(call);
      return;
    }
    Groups groups = new Groups(call.input(0), chosen(call));
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      y.setLong(i, reduce(y.dataType(), groups.nextIntegers()));
    }
  }
}
