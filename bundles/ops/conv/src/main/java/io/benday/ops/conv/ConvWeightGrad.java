package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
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

/** The gradient of Conv's weights, from (dy, input, the weights' shape) and Conv's attributes. */
@Component(service = OpDefinition.class)
public final class ConvWeightGrad implements OpDefinition, PlainKernel {
  private static final OpId ID = OpId.benday("ConvWeightGrad");

  static Value emit(Emitter emitter, Attributes attributes, Value dy, Value x, Value weightShape) {
    return emitter.op(ID, dy, x, weightShape).with(attributes).output();
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType dy = operands.floating(0);
    Shape input = operands.typed(1, dy.dataType()).shape();
    Shape weights = Images.shapeGivenBy(operands, 2, input);
    Images.checkGradient(
        operands, () -> Convolution.of(operands.attributes(), input, weights).output());
    return List.of(dy.withShape(weights));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor dw = call.output(0);
    dw.setDoubles(
        Convolution.of(call.attributes(), call.shape(1), dw.shape())
            .weightGradient(call.input(0).toDoubleArray(), call.input(1).toDoubleArray(), call));
  }
}
