package io.benday.ops.conv;

import io.benday.ir.Attributes;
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
 * The gradient of one of Conv's two factors, from (dy, the other factor, its own shape) and Conv's
 * attributes.
 */
abstract class ConvGrad implements OpDefinition, PlainKernel {
  /** Returns the forward convolution, from the shapes of this factor and of the other. */
  abstract Convolution forward(Attributes attributes, Shape own, Shape other);

  abstract double[] gradient(Convolution forward, double[] dy, double[] other, Invocation call);

  @Override
  public final List<ValueType> infer(Operands operands) {
    TensorType dy = operands.floating(0);
    Shape other = operands.typed(1, dy.dataType()).shape();
    Shape own = Images.shapeGivenBy(operands, 2, other);
    Images.checkGradient(operands, () -> forward(operands.attributes(), own, other).output());
    return List.of(dy.withShape(own));
  }

  @Override
  public final void evaluate(Invocation call) {
    Tensor result = call.output(0);
    Convolution forward = forward(call.attributes(), result.shape(), call.shape(1));
    result.setDoubles(
        gradient(forward, call.input(0).toDoubleArray(), call.input(1).toDoubleArray(), call));
  }
}
