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

/** Adds {@code increment}, and wraps around at {@code modulus}. */
@Component(service = OpDefinition.class)
public final class IncrementMod extends GraphcoreOp implements Decomposable, Elementwise {
  public IncrementMod() {
    super("IncrementMod");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (operands.attributes().getFloat("modulus") == 0) {
      throw operands.invalid("modulus must not be 0");
    }
    return List.of(operands.numeric(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value x = parts.input(0);
    Value next = parts.add(x, parts.scalarLike(x, parts.attributes().getFloat("increment")));
    return List.of(
        Pairs.fmod(parts, next, parts.scalarLike(x, parts.attributes().getFloat("modulus"))));
  }
}
