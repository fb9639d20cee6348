package io.benday.ops.vision;

import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;

/** Pools regions of images to [regions, channels, height, width]. Only the images are trained. */
abstract class RegionPooling implements OpDefinition, PlainKernel, Differentiable {
  static final int ROIS = 1;
  static final int BATCH_INDICES = 2;

  abstract Region region(Invocation call, int number);

  /** Checks the images and the regions, of which each has that many values. */
  static TensorType output(Operands operands, int valuesPerRegion, long height, long width) {
    DataType type = operands.floating(0).dataType();
    operands.typed(ROIS, type);
    Shape x = Checks.shape(operands, 0, "the images", Shape.ofRank(4).dimsOrUnknown());
    Shape rois = Checks.shape(operands, ROIS, "rois", Shape.UNKNOWN, valuesPerRegion);
    return TensorType.of(type, rois.dimOrUnknown(0), x.dimOrUnknown(1), height, width);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor output = call.output(0);
    double[] x = call.input(0).toDoubleArray();
    double[] y = new double[Math.toIntExact(output.size())];
    for (int number = 0; number < output.shape().dim(0); number++) {
      region(call, number)
          .forEachTerm(call, number, x, (to, from, weight) -> y[to] += weight * x[from]);
    }
    output.setDoubles(y);
  }

  @Override
  public void differentiate(Backward pass) {
    Value indices = pass.has(BATCH_INDICES) ? pass.input(BATCH_INDICES) : null;
    pass.contribute(
        0,
        pass.op(RegionPoolGrad.ID, pass.input(0), pass.input(ROIS), indices, pass.outputGradient(0))
            .with(gradientAttributes(pass))
            .output());
  }

  /** Returns attributes that mean to the gradient op, which has no opset, what the node's do. */
  Attributes gradientAttributes(Operands operands) {
    return operands.attributes();
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}
