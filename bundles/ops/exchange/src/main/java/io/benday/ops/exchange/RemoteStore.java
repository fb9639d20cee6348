package io.benday.ops.exchange;

import io.benday.internal.compiler.Transfer;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/**
 * Writes input 0 to an entry of remote buffer {@code bufferid}: the one that input 1 picks, or else
 * entry 0. It has no output.
 */
@Component(service = OpDefinition.class)
public final class RemoteStore extends ExchangeOp {
  public RemoteStore() {
    super(Transfer.Kind.REMOTE_STORE.op());
  }

  @Override
  public boolean hasSideEffects() {
    return true;
  }
}
