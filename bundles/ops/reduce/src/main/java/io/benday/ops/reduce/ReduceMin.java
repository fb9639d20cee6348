package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/** The least element along axes: NaN if any is NaN, and the type's greatest if there is none. */
@Component(service = OpDefinition.class)
public final class ReduceMin extends ExtremeReduction {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceMin").since(1);
  }

  @Override
  double reduce(double[] group) {
    double min = Double.POSITIVE_INFINITY;
    for (double x : group) {
      min = Math.min(min, x);
    }
    return min;
  }

  @Override
  long reduce(DataType type, long[] group) {
    long min = Numbers.highest(type);
    for (long x : group) {
      min = Numbers.compare(type, x, min) < 0 ? x : min;
    }
    return min;
  }
}
