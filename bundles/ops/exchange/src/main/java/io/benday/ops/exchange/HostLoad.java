package io.benday.ops.exchange;

import io.benday.internal.compiler.Transfer;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Brings an input of the graph from the host to the device, as a copy. */
@Component(service = OpDefinition.class)
public final class HostLoad extends ExchangeOp implements Differentiable {
  public HostLoad() {
    super(Transfer.Kind.HOST_LOAD.op());
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.outputGradient(0));
  }
}
