package io.benday.ops.training;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A step whose state is two moving averages: of the gradient, and of its square. */
@Component(service = OpDefinition.class)
public final class Adam extends OptimizerStep {
  @Override
  public OpId id() {
    return new OpId(DOMAIN, "Adam", 1);
  }

  @Override
  int stateCount() {
    return 2;
  }

  @Override
  Rule rule(Expansion parts, Value rate, Value step) {
    double alpha = parts.attributes().getFloat("alpha", 0.9f);
    double beta = parts.attributes().getFloat("beta", 0.999f);
    double kept = 1 - parts.attributes().getFloat("norm_coefficient_post", 0);
    // Step 0 is not corrected. Its 0 / 0 is kept out, as it would reach the rate's gradient.
    Value one = parts.scalarLike(step, 1);
    Value counted = parts.apply("Max", step, one);
    Value correction =
        parts.div(parts.apply("Sqrt", bias(parts, beta, counted)), bias(parts, alpha, counted));
    Value corrected = parts.mul(rate, byStep(parts, step, one, correction));
    return (weight, gradient, state) -> {
      Value mean = average(parts, alpha, state.get(0), gradient);
      Value squares = average(parts, beta, state.get(1), parts.mul(gradient, gradient));
      Value moved = adaptiveStep(parts, weight, corrected, mean, squares);
      return List.of(parts.scale(moved, kept), mean, squares);
    };
  }

  /** Returns 1 - decay^step, by which an average that started at zero falls short. */
  private static Value bias(Emitter emitter, double decay, Value step) {
    return emitter.sub(
        emitter.scalarLike(step, 1), emitter.apply("Pow", emitter.scalarLike(step, decay), step));
  }

  private static Value average(Emitter emitter, double decay, Value old, Value latest) {
    return emitter.add(emitter.scale(old, decay), emitter.scale(latest, 1 - decay));
  }
}
