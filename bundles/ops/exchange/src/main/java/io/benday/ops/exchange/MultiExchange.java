package io.benday.ops.exchange;

import io.benday.internal.compiler.Transfer;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Several transfers as one op, which makes them in order. See {@link Transfer#describe}. */
@Component(service = OpDefinition.class)
public final class MultiExchange extends ExchangeOp {
  public MultiExchange() {
    super(Transfer.MULTI_EXCHANGE);
  }

  @Override
  public boolean hasSideEffects() {
    return true;
  }
}
