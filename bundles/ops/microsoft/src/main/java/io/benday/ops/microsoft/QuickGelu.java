package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The activation x * sigmoid(alpha * x). The default alpha brings it close to Gelu. */
@Component(service = OpDefinition.class)
public final class QuickGelu extends MicrosoftOp implements Elementwise {
  public QuickGelu() {
    super("QuickGelu");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Value x = precision.input(0);
    Value scaled = parts.scale(x, parts.attributes().getFloat("alpha", 1.702f));
    return List.of(precision.leave(parts.mul(x, parts.apply("Sigmoid", scaled))));
  }
}
