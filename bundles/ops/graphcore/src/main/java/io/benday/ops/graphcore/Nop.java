package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Passes its input on. */
@Component(service = OpDefinition.class)
public final class Nop extends GraphcoreOp implements Decomposable {
  public Nop() {
    super("Nop");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.tensor(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.apply("Identity", parts.input(0)));
  }
}
