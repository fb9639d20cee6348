package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * The gradient of pooled images, from (images, rois, batch indices, dy): RoiAlign's, or without the
 * batch indices MaxRoiPool's.
 */
@Component(service = OpDefinition.class)
public final class RegionPoolGrad implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("RegionPoolGrad");
  private static final int GRADIENT = 3;

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    RegionPooling forward =
        call.has(RegionPooling.BATCH_INDICES) ? new RoiAlign() : new MaxRoiPool();
    double[] x = call.input(0).toDoubleArray();
    double[] dy = call.input(GRADIENT).toDoubleArray();
    double[] dx = new double[x.length];
    for (int number = 0; number < call.shape(GRADIENT).dim(0); number++) {
      forward
          .region(call, number)
          .forEachTerm(call, number, x, (to, from, weight) -> dx[from] += weight * dy[to]);
    }
    call.output(0).setDoubles(dx);
  }
}
