package io.benday.cli.train;

import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Keeps state that has diverged out of files. The loss alone would not: it is of the weights before
 * a step, and the last step has none after it.
 *
 * @param mayBeInfinite the tensors that are so from the start, as an attention mask is
 */
public record StateCheck(Set<String> mayBeInfinite) {
  public static StateCheck of(TrainingSession untrained) {
    Set<String> names = new HashSet<>();
    untrained.viewState(
        state ->
            state.entrySet().stream()
                .filter(named -> !Double.isFinite(worst(named.getValue())))
                .forEach(named -> names.add(named.getKey())));
    return new StateCheck(names);
  }

  public void requireFinite(Map<String, Tensor> state, Progress progress) {
    state.forEach(
        (name, tensor) -> {
          double worst = worst(tensor);
          if (Double.isNaN(worst) || (Double.isInfinite(worst) && !mayBeInfinite.contains(name))) {
            throw new Divergence("'%s' holds %s %s".formatted(name, worst, progress.position()));
          }
        });
  }

  /** Returns NaN if any element is that, and else the greatest magnitude. */
  private static double worst(Tensor tensor) {
    double worst = 0;
    for (long index = 0; tensor.dataType().isFloating() && index < tensor.size(); index++) {
      worst = Math.max(worst, Math.abs(tensor.getDouble(index)));
    }
    return worst;
  }
}
