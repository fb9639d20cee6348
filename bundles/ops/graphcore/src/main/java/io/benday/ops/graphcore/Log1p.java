package io.benday.ops.graphcore;

import io.benday.ir.Value;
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

/** Gives log(1 + x), and keeps its digits where x is small. */
@Component(service = OpDefinition.class)
public final class Log1p extends GraphcoreOp
    implements PlainKernel, Differentiable, Elementwise, Modifier {
  public Log1p() {
    super("Log1p");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), StrictMath::log1p);
  }

  @Override
  public void differentiate(Backward pass) {
    Value x = pass.input(0);
    pass.contribute(0, pass.div(pass.outputGradient(0), pass.add(x, pass.scalarLike(x, 1))));
  }
}
