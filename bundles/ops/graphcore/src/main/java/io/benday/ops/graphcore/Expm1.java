package io.benday.ops.graphcore;

import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gives e^x - 1, and keeps its digits where x is small. */
@Component(service = OpDefinition.class)
public final class Expm1 extends GraphcoreOp
    implements PlainKernel, Differentiable, Elementwise, Modifier {
  public Expm1() {
    super("Expm1");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), StrictMath::expm1);
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.mul(pass.outputGradient(0), pass.apply("Exp", pass.input(0))));
  }
}
