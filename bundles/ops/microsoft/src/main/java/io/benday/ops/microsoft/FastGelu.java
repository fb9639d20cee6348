package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Adds a bias if there is one, and applies Gelu in its tanh form. */
@Component(service = OpDefinition.class)
public final class FastGelu extends MicrosoftOp {
  public FastGelu() {
    super("FastGelu");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Checks.perFeature(operands, 1, "bias");
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Value sum = precision.plusInput(precision.input(0), 1);
    return List.of(precision.leave(parts.op("Gelu", sum).with("approximate", "tanh").output()));
  }
}
