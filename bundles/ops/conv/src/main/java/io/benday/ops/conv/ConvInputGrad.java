package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * The gradient of Conv's input, from (dy, weights, the input's shape) and Conv's attributes. The
 * shape is needed since a stride maps several input sizes to one output size.
 */
@Component(service = OpDefinition.class)
public final class ConvInputGrad implements OpDefinition, PlainKernel, Differentiable {
  private static final OpId ID = OpId.benday("ConvInputGrad");

  static Value emit(Emitter emitter, Attributes attributes, Value dy, Value w, Value inputShape) {
    return emitter.op(ID, dy, w, inputShape).with(attributes).output();
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType dy = operands.floating(0);
    Shape weights = operands.typed(1, dy.dataType()).shape();
    Shape input = Images.shapeGivenBy(operands, 2, weights);
    Images.checkGradient(
        operands, () -> Convolution.of(operands.attributes(), input, weights).output());
    return List.of(dy.withShape(input));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor dx = call.output(0);
    dx.setDoubles(
        Convolution.of(call.attributes(), dx.shape(), call.shape(1))
            .inputGradient(call.input(0).toDoubleArray(), call.input(1).toDoubleArray(), call));
  }

  /** ConvTranspose decomposes into this op, and is trained through it. */
  @Override
  public void differentiate(Backward pass) {
    Value w = pass.input(1);
    Value gradient = pass.outputGradient(0);
    if (pass.needs(0)) {
      pass.contribute(0, pass.op("Conv", gradient, w).with(pass.attributes()).output());
    }
    if (pass.needs(1)) {
      pass.contribute(
          1,
          ConvWeightGrad.emit(pass, pass.attributes(), pass.input(0), gradient, pass.shapeOf(w)));
    }
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input < 2;
  }
}
