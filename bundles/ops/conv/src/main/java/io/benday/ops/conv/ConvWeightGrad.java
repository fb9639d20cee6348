package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** The gradient of Conv's weights, from (dy, input, the weights' shape) and Conv's attributes. */
@Component(service = OpDefinition.class)
public final class ConvWeightGrad extends ConvGrad {
  private static final OpId ID = OpId.benday("ConvWeightGrad");

  static Value emit(Emitter emitter, Attributes attributes, Value dy, Value x, Value weightShape) {
    return emitter.op(ID, dy, x, weightShape).with(attributes).output();
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  Convolution forward(Attributes attributes, Shape weights, Shape input) {
    return Convolution.of(attributes, input, weights);
  }

  @Override
  double[] gradient(Convolution forward, double[] dy, double[] x, Invocation call) {
    return forward.weightGradient(dy, x, call);
  }
}
