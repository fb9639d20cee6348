package io.benday.ops.graphcore;

import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Gives e^x - 1, and keeps its digits where x is small. */
@Component(service = OpDefinition.class)
public final class Expm1 extends RealFunction {
  public Expm1() {
    super("Expm1", StrictMath::expm1);
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.mul(pass.outputGradient(0), pass.apply("Exp", pass.input(0))));
  }
}
