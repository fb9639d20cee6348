package io.benday.ops.graphcore;

import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Passes its input on, and lets no gradient back. It never folds to its input, which would let the
 * gradient through; as a view it costs nothing where it stays.
 */
@Component(service = OpDefinition.class)
public final class Detach extends GraphcoreOp implements View, Differentiable {
  public Detach() {
    super("Detach");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.tensor(0));
  }

  @Override
  public ElementMap elementMap(Operands operands, int output) {
    return ElementMap.dense(operands.shape(0));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return false;
  }

  @Override
  public void differentiate(Backward pass) {
    // No input takes a gradient.
  }
}
