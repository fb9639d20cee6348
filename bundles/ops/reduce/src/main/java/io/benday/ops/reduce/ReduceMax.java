package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/** The greatest element along axes: NaN if any is NaN, and the type's least if there is none. */
@Component(service = OpDefinition.class)
public final class ReduceMax extends ExtremeReduction {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceMax").since(1);
  }

  @Override
  double reduce(double[] group) {
    double max = Double.NEGATIVE_INFINITY;
    for (double x : group) {
      max = Math.max(max, x);
    }
    return max;
  }

  @Override
  long reduce(DataType type, long[] group) {
    long max = Numbers.lowest(type);
    for (long x : group) {
      max = Numbers.compare(type, x, max) > 0 ? x : max;
    }
    return max;
  }
}
