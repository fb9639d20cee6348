package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/** The sum of the inputs. */
@Component(service = OpDefinition.class)
public final class Sum extends VariadicOp {
  @Override
  public OpId id() {
    return OpId.onnx("Sum").since(6);
  }

  @Override
  double combine(double a, double b) {
    return a + b;
  }

  @Override
  long combine(DataType type, long a, long b) {
    return a + b;
  }

  @Override
  public void differentiate(Backward pass) {
    for (int input = 0; input < pass.inputCount(); input++) {
      if (pass.needs(input)) {
        pass.contribute(input, pass.outputGradient(0));
      }
    }
  }
}
