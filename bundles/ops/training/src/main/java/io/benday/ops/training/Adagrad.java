package io.benday.ops.training;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A step that is divided by the root of all squared gradients so far, which are its state. */
@Component(service = OpDefinition.class)
public final class Adagrad extends OptimizerStep {
  @Override
  public OpId id() {
    return new OpId(DOMAIN, "Adagrad", 1);
  }

  @Override
  int stateCount() {
    return 1;
  }

  @Override
  Rule rule(Expansion parts, Value rate, Value step) {
    Value slowing = parts.scale(step, parts.attributes().getFloat("decay_factor", 0));
    Value slowed = parts.div(rate, parts.add(parts.scalarLike(step, 1), slowing));
    return (weight, gradient, state) -> {
      Value squares = parts.add(state.getFirst(), parts.mul(gradient, gradient));
      return List.of(adaptiveStep(parts, weight, slowed, gradient, squares), squares);
    };
  }
}
