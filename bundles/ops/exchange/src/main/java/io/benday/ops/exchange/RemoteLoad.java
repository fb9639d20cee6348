package io.benday.ops.exchange;

import io.benday.internal.compiler.Transfer;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Gives an entry of remote buffer {@code bufferid}: the one that input 1 picks, or else entry 0.
 * Input 0 only lends its type and, in place, its memory.
 */
@Component(service = OpDefinition.class)
public final class RemoteLoad extends ExchangeOp implements Modifier, Differentiable {
  public RemoteLoad() {
    super(Transfer.Kind.REMOTE_LOAD.op());
  }

  /** A load of a weight or state reads its input, which lies off chip. */
  @Override
  public List<Offer> inPlaceForms(Operands operands) {
    return operands.attributes().has(Transfer.HOLDS)
        ? List.of()
        : Modifier.super.inPlaceForms(operands);
  }

  @Override
  public boolean isDifferentiable(int input) {
    return false;
  }

  @Override
  public void differentiate(Backward pass) {
    // What is loaded depends on no input's data.
  }
}
