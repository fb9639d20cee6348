package com.example.starrelu;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * y = scale * relu(x)^2 + bias. Scale and bias are inputs of one element, so they can be trained.
 */
@Component(service = OpDefinition.class)
public final class StarRelu
    implements OpDefinition, PlainKernel, Differentiable, Decomposable, Elementwise, Modifier {
  static final OpId ID = new OpId("com.example", "StarRelu", 1);
  static final int X = 0;
  static final int SCALE = 1;
  static final int BIAS = 2;

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(X);
    for (int input : List.of(SCALE, BIAS)) {
      Shape shape = operands.typed(input, x.dataType()).shape();
      if (shape.size() != 1 || !shape.mayBroadcastTo(x.shape())) {
        throw operands.invalid(
            "scale and bias must have one element and no more axes than x, but one is " + shape);
      }
    }
    return List.of(x);
  }

  @Override
  public void evaluate(Invocation call) {
    double scale = call.input(SCALE).getDouble(0);
    double bias = call.input(BIAS).getDouble(0);
    call.output(0).mapFrom(call.input(X), x -> of(x, scale, bias));
  }

  static double of(double x, double scale, double bias) {
    double relu = Math.max(x, 0);
    return scale * (relu * relu) + bias;
  }

  @Override
  public void differentiate(Backward pass) {
    Value gradient = pass.outputGradient(0);
    Value relu = pass.apply("Relu", pass.input(X));
    Value shared = pass.mul(gradient, relu);
    pass.contribute(X, pass.mul(shared, pass.scale(pass.input(SCALE), 2)));
    // These two have the shape of x. The engine sums them down to one element.
    pass.contribute(SCALE, pass.mul(shared, relu));
    pass.contribute(BIAS, gradient);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value relu = parts.apply("Relu", parts.input(X));
    Value scaled = parts.mul(parts.input(SCALE), parts.mul(relu, relu));
    return List.of(parts.add(scaled, parts.input(BIAS)));
  }
}
