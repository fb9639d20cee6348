package io.benday.ops.training;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A step along a velocity, which is its state. Nesterov's mode looks one step ahead. */
@Component(service = OpDefinition.class)
public final class Momentum extends OptimizerStep {
  @Override
  public OpId id() {
    return new OpId(DOMAIN, "Momentum", 1);
  }

  @Override
  int stateCount() {
    return 1;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    String mode = operands.attributes().getString("mode");
    if (!mode.equals("standard") && !mode.equals("nesterov")) {
      throw operands.invalid("mode must be standard or nesterov, but is '" + mode + "'");
    }
    return super.infer(operands);
  }

  @Override
  Rule rule(Expansion parts, Value rate, Value step) {
    boolean nesterov = parts.attributes().getString("mode").equals("nesterov");
    double alpha = parts.attributes().getFloat("alpha");
    Value beta = parts.scalarLike(step, parts.attributes().getFloat("beta"));
    Value share = byStep(parts, step, parts.scalarLike(step, 1), beta);
    return (weight, gradient, state) -> {
      Value velocity =
          parts.add(parts.scale(state.getFirst(), alpha), times(parts, gradient, share));
      Value direction = nesterov ? parts.add(gradient, parts.scale(velocity, alpha)) : velocity;
      return List.of(parts.sub(weight, times(parts, direction, rate)), velocity);
    };
  }
}
