package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The Gaussian error linear unit, in its exact form. */
@Component(service = OpDefinition.class)
public final class Gelu extends MicrosoftOp implements Elementwise {
  public Gelu() {
    super("Gelu");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.apply("Gelu", parts.input(0)));
  }
}
