package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/** The greatest of the inputs, or NaN where any of them is NaN. */
@Component(service = OpDefinition.class)
public final class Max extends Extremum {
  @Override
  public OpId id() {
    return OpId.onnx("Max").since(6);
  }

  @Override
  double combine(double a, double b) {
    return Math.max(a, b);
  }

  @Override
  long combine(DataType type, long a, long b) {
    return Integers.max(type, a, b);
  }
}
