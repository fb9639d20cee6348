package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Gives log(1 + x), and keeps its digits where x is small. */
@Component(service = OpDefinition.class)
public final class Log1p extends RealFunction {
  public Log1p() {
    super("Log1p", StrictMath::log1p);
  }

  @Override
  public void differentiate(Backward pass) {
    Value x = pass.input(0);
    pass.contribute(0, pass.div(pass.outputGradient(0), pass.add(x, pass.scalarLike(x, 1))));
  }
}
