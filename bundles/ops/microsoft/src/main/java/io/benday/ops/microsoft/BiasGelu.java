package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Adds a bias, and applies Gelu in its exact form. */
@Component(service = OpDefinition.class)
public final class BiasGelu extends MicrosoftOp {
  public BiasGelu() {
    super("BiasGelu");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(1);
    Checks.perFeature(operands, 1, "bias");
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Value sum = parts.add(precision.input(0), precision.input(1));
    return List.of(precision.leave(parts.apply("Gelu", sum)));
  }
}
