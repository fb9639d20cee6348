package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * The gradient of MaxPool's input, from (dy, input) and MaxPool's attributes. Of equal maxima in a
 * window, the first gets it all.
 */
@Component(service = OpDefinition.class)
public final class MaxPoolGrad implements OpDefinition, PlainKernel {
  private static final OpId ID = OpId.benday("MaxPoolGrad");

  static void contribute(Backward pass, Attributes window) {
    pass.contribute(0, pass.op(ID, pass.outputGradient(0), pass.input(0)).with(window).output());
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.typed(1, operands.floating(0).dataType());
    Images.checkGradient(operands, () -> Pooling.of(operands.attributes(), x.shape()).output());
    return List.of(x);
  }

  @Override
  public void evaluate(Invocation call) {
    double[] x = call.input(1).toDoubleArray();
    int[] maxima = Pooling.of(call.attributes(), call.shape(1)).maxima(x, call);
    double[] dy = call.input(0).toDoubleArray();
    double[] dx = new double[x.length];
    for (int i = 0; i < maxima.length; i++) {
      if (maxima[i] != Pooling.NOWHERE) {
        dx[maxima[i]] += dy[i];
      }
    }
    call.output(0).setDoubles(dx);
  }
}
