package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Replaces a {@link MovingWindow} by input 2. */
@Component(service = OpDefinition.class)
public final class DynamicUpdate extends GraphcoreOp implements Decomposable {
  public DynamicUpdate() {
    super("DynamicUpdate");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    MovingWindow.checkContents(operands);
    return List.of(operands.tensor(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    MovingWindow window = MovingWindow.of(parts);
    return List.of(window.change(_ -> window.contents()));
  }
}
