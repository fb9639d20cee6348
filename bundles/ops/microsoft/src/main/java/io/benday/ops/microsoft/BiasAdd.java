package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Adds a bias and a residual. */
@Component(service = OpDefinition.class)
public final class BiasAdd extends MicrosoftOp {
  public BiasAdd() {
    super("BiasAdd");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(1);
    operands.floating(2);
    Checks.perFeature(operands, 1, "bias");
    Checks.addable(operands, 2, "skip", operands.shape(0));
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Value biased = parts.add(precision.input(0), precision.input(1));
    return List.of(precision.leave(parts.add(biased, precision.input(2))));
  }
}
