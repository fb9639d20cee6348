package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The gradients of the images and the grid that were sampled, from (images, grid, dy). */
@Component(service = OpDefinition.class)
public final class GridSampleGrad implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("GridSampleGrad");
  static final String IN_PIXELS = "in_pixels";

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0), operands.floating(1));
  }

  @Override
  public void evaluate(Invocation call) {
    Shape shape = call.shape(0);
    int axes = shape.rank() - 2;
    int channels = (int) shape.dim(1);
    int pixels = Math.toIntExact(shape.size(2, shape.rank()));
    int points = Math.toIntExact(call.shape(2).size(2, shape.rank()));
    double[] x = call.input(0).toDoubleArray();
    double[] dy = call.input(2).toDoubleArray();
    double[] dx = new double[x.length];
    double[] dgrid = new double[Math.toIntExact(call.input(1).size())];
    Stencil stencil = new Stencil(call, call.attributes().getFlag(IN_PIXELS, false));
    for (int point = 0; point < dgrid.length / axes; point++) {
      call.checkCancelled();
      stencil.moveTo(point);
      int firstChannel = point / points * channels;
      for (int term = 0; term < stencil.count(); term++) {
        double weightGradient = 0;
        for (int channel = firstChannel; channel < firstChannel + channels; channel++) {
          double gradient = dy[channel * points + point % points];
          int source = channel * pixels + stencil.position(term);
          dx[source] += gradient * stencil.weight(term);
          weightGradient += gradient * x[source];
        }
        for (int axis = 0; axis < axes; axis++) {
          dgrid[point * axes + axis] += weightGradient * stencil.slope(term, axis);
        }
      }
    }
    call.output(0).setDoubles(dx);
    call.output(1).setDoubles(dgrid);
  }
}
