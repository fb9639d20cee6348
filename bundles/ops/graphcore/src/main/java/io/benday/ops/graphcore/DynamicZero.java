package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Fills a {@link MovingWindow} with zeros. */
@Component(service = OpDefinition.class)
public final class DynamicZero extends GraphcoreOp implements Decomposable {
  public DynamicZero() {
    super("DynamicZero");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    MovingWindow.shape(operands);
    return List.of(operands.numeric(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(MovingWindow.of(parts).change(parts::zerosLike));
  }
}
