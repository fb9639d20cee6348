package io.benday.ops.vision;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/**
 * Reads images [batch, channels, r spatial axes] at the points of a grid [batch, r axes, r]. Each
 * point lists its coordinates from the last axis to the first: x, y, z.
 */
abstract class GridSampling implements OpDefinition, PlainKernel, Differentiable {
  private final boolean inPixels;

  GridSampling(boolean inPixels) {
    this.inPixels = inPixels;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    AxisFilter.Padding.of(operands);
    TensorType x = interpolates(operands) ? operands.numeric(0) : operands.tensor(0);
    operands.floating(1);
    return List.of(TensorType.inferring(x.dataType(), () -> outputShape(operands)));
  }

  private static boolean interpolates(Operands operands) {
    return AxisFilter.Mode.of(operands) != AxisFilter.Mode.NEAREST;
  }

  private static Shape outputShape(Operands operands) {
    Shape x = operands.shape(0);
    int rank = x.rank();
    if (rank < 3) {
      throw operands.invalid("shape " + x + " needs a spatial axis after the channel axis");
    }
    Shape expected = Shape.ofRank(rank).withDim(0, x.dimOrUnknown(0)).withDim(-1, rank - 2);
    Shape grid = Checks.shape(operands, 1, "the grid", expected.dimsOrUnknown());
    return x.slice(0, 2).concat(grid.slice(1, rank - 1));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    int rank = x.shape().rank();
    int channels = (int) x.shape().dim(1);
    int pixels = Math.toIntExact(x.shape().size(2, rank));
    long points = y.shape().size(2, rank);
    boolean interpolates = interpolates(call);
    double[] values = interpolates ? x.toDoubleArray() : new double[0];
    Stencil stencil = new Stencil(call, inPixels);
    for (int image = 0; image < x.shape().dim(0); image++) {
      for (long point = 0; point < points; point++) {
        call.checkCancelled();
        stencil.moveTo(image * points + point);
        for (int channel = image * channels; channel < (image + 1) * channels; channel++) {
          long to = channel * points + point;
          if (interpolates) {
            y.setDouble(to, stencil.blend(values, channel * pixels));
          } else if (stencil.count() > 0) {
            y.copyFrom(to, x, (long) channel * pixels + stencil.position(0), 1);
          }
        }
      }
    }
  }

  @Override
  public void differentiate(Backward pass) {
    List<Value> gradients =
        pass.op(GridSampleGrad.ID, pass.input(0), pass.input(1), pass.outputGradient(0))
            .with(pass.attributes())
            .with(GridSampleGrad.IN_PIXELS, inPixels)
            .outputs(2);
    pass.contribute(0, gradients.get(0));
    pass.contribute(1, gradients.get(1));
  }
}
