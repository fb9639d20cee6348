package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Adds input 2 to a {@link MovingWindow}. */
@Component(service = OpDefinition.class)
public final class DynamicAdd extends GraphcoreOp implements Decomposable {
  public DynamicAdd() {
    super("DynamicAdd");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    MovingWindow.checkContents(operands);
    return List.of(operands.numeric(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    MovingWindow window = MovingWindow.of(parts);
    return List.of(window.change(part -> parts.add(part, window.contents())));
  }
}
