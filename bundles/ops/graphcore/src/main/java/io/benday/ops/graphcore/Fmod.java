package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The remainder of a / b that has a's sign, as in C. */
@Component(service = OpDefinition.class)
public final class Fmod extends GraphcoreOp implements Decomposable, Elementwise {
  public Fmod() {
    super("Fmod");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pairs.type(operands));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(Pairs.fmod(parts, parts.input(0), parts.input(1)));
  }
}
