package io.benday.ops.shape;

import io.benday.ir.OpId;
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
import org.osgi.service.component.annotations.Component;

/**
 * {@code GatherGrad(dy, indices, dataShape)}: the gradient of Gather's data. Each slice of dy is
 * added to the slice along {@code axis} that it was gathered from, so repeated indices sum.
 */
@Component(service = OpDefinition.class)
public final class GatherGrad implements OpDefinition, PlainKernel, Differentiable {
  static final OpId ID = OpId.benday("GatherGrad");

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType dy = operands.floating(0);
    TensorType result = TensorType.inferring(dy.dataType(), () -> Arguments.shape(operands, 2));
    Shape expected =
        TensorType.inferring(dy.dataType(), () -> Gather.gatheredShape(operands, result.shape()))
            .shape();
    if (!dy.shape().isCompatibleWith(expected)) {
      throw operands.invalid(
          "the gradient must have shape " + expected + ", but has " + dy.shape());
    }
    return List.of(result);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor dy = call.input(0);
    Tensor dx = call.output(0);
    Gather.forEachRun(
        call,
        dx.shape(),
        (to, from, length) -> {
          for (long i = 0; i < length; i++) {
            dx.setDouble(to + i, dx.getDouble(to + i) + dy.getDouble(from + i));
          }
        });
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(
        0,
        pass.op("Gather", pass.outputGradient(0), pass.input(1)).with(pass.attributes()).output());
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}
