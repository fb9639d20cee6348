package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The greatest element of each channel. */
@Component(service = OpDefinition.class)
public final class GlobalMaxPool implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("GlobalMaxPool").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pooling.globalOutput(operands.floating(0)));
  }

  @Override
  public void evaluate(Invocation call) {
    double[] x = call.input(0).toDoubleArray();
    int[] maxima = Pooling.of(Pooling.global(call.shape(0)), call.shape(0)).maxima(x, call);
    call.output(0).setDoubles(Arrays.stream(maxima).mapToDouble(index -> x[index]).toArray());
  }

  @Override
  public void differentiate(Backward pass) {
    MaxPoolGrad.contribute(pass, Pooling.global(pass.shape(0)));
  }
}
