package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Multiplies by the attribute {@code scale}. */
@Component(service = OpDefinition.class)
public final class Scale extends GraphcoreOp implements Decomposable {
  public Scale() {
    super("Scale");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.scale(parts.input(0), parts.attributes().getFloat("scale", 1)));
  }
}
