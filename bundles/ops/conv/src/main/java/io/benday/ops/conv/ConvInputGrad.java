package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/**
 * The gradient of Conv's input, from (dy, weights, the input's shape) and Conv's attributes. The
 * shape is needed since a stride maps several input sizes to one output size.
 */
@Component(service = OpDefinition.class)
public final class ConvInputGrad extends ConvGrad implements Differentiable {
  private static final OpId ID = OpId.benday("ConvInputGrad");

  static Value emit(Emitter emitter, Attributes attributes, Value dy, Value w, Value inputShape) {
    return emitter.op(ID, dy, w, inputShape).with(attributes).output();
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  Convolution forward(Attributes attributes, Shape input, Shape weights) {
    return Convolution.of(attributes, input, weights);
  }

  @Override
  double[] gradient(Convolution forward, double[] dy, double[] w, Invocation call) {
    return forward.inputGradient(dy, w, call);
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
