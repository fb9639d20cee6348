package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The mean of each window. Padding counts as zeros only with {@code count_include_pad}. */
@Component(service = OpDefinition.class)
public final class AveragePool implements OpDefinition, PlainKernel, Differentiable {
  static boolean countsPads(Operands operands) {
    return operands.attributes().getFlag("count_include_pad", false);
  }

  @Override
  public OpId id() {
    return OpId.onnx("AveragePool").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    return List.of(x.withShape(Pooling.of(operands.attributes(), x.shape()).output()));
  }

  @Override
  public void evaluate(Invocation call) {
    Pooling pooling = Pooling.of(call.attributes(), call.shape(0));
    call.output(0)
        .setDoubles(pooling.average(call.input(0).toDoubleArray(), countsPads(call), call));
  }

  @Override
  public void differentiate(Backward pass) {
    Value inputShape = pass.shapeOf(pass.input(0));
    pass.contribute(
        0,
        pass.op(AveragePoolGrad.ID, pass.outputGradient(0), inputShape)
            .with(pass.attributes())
            .output());
  }
}
