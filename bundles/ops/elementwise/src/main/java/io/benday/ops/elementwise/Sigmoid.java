package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The logistic function, y = 1 / (1 + e^-x). */
@Component(service = OpDefinition.class)
public final class Sigmoid implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("Sigmoid").since(6);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), x -> 1 / (1 + StrictMath.exp(-x)));
  }

  /** Reads only the output, so the input can be freed during the forward pass. */
  @Override
  public void differentiate(Backward pass) {
    Value y = pass.output(0);
    Value slope = pass.mul(y, pass.sub(pass.scalarLike(y, 1), y));
    pass.contribute(0, pass.mul(pass.outputGradient(0), slope));
  }
}
