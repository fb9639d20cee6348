package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The mean of the inputs. */
@Component(service = OpDefinition.class)
public final class Mean extends VariadicOp {
  @Override
  public OpId id() {
    return OpId.onnx("Mean").since(6);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(0);
    return super.infer(operands);
  }

  @Override
  double combine(double a, double b) {
    return a + b;
  }

  @Override
  long combine(DataType type, long a, long b) {
    throw new IllegalStateException("inference admits only floats");
  }

  @Override
  double finish(double combined, int inputCount) {
    return combined / inputCount;
  }

  @Override
  public void differentiate(Backward pass) {
    contributeToAll(pass, pass.scale(pass.outputGradient(0), 1.0 / pass.inputCount()));
  }
}
