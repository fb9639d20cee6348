package io.benday.ops.conv;

import io.benday.ir.OpId;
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

/** The gradient of AveragePool's input, from (dy, the input's shape) and the pool's attributes. */
@Component(service = OpDefinition.class)
public final class AveragePoolGrad implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("AveragePoolGrad");

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType dy = operands.floating(0);
    Shape input = Images.shapeGivenBy(operands, 1, dy.shape());
    Images.checkGradient(operands, () -> Pooling.of(operands.attributes(), input).output());
    return List.of(dy.withShape(input));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor dx = call.output(0);
    dx.setDoubles(
        Pooling.of(call.attributes(), dx.shape())
            .averageGradient(call.input(0).toDoubleArray(), AveragePool.countsPads(call), call));
  }
}
