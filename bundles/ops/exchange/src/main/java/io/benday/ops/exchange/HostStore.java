package io.benday.ops.exchange;

import io.benday.internal.compiler.Transfer;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Sends a value to the host. Its result is the host's copy, for the graph to output. */
@Component(service = OpDefinition.class)
public final class HostStore extends ExchangeOp implements Differentiable {
  public HostStore() {
    super(Transfer.Kind.HOST_STORE.op());
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.outputGradient(0));
  }
}
