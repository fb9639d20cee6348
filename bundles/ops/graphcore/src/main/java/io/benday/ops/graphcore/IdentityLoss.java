package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Takes each element of its input to be a sample's loss, and reduces them. */
@Component(service = OpDefinition.class)
public final class IdentityLoss extends GraphcoreOp implements Decomposable {
  public IdentityLoss() {
    super("IdentityLoss");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Reduction.of(operands).typeOf(operands.floating(0)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(Reduction.of(parts).apply(parts, parts.input(0)));
  }
}
