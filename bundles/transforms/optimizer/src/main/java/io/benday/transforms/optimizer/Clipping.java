package io.benday.transforms.optimizer;

import io.benday.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shrinks each group's gradients by one factor, so that their joint L2 norm keeps its limit. */
final class Clipping {
  private static final String LIMIT = "clip_norm";

  /** What PyTorch adds to the norm before it divides. */
  private static final double EPS = 1e-6;

  private Clipping() {}

  /** Takes the steps before their gradients are multiplied by {@code unscale}. */
  static void apply(List<Step> steps, SharedScalars scalars, Scalar unscale) {
    Map<String, List<Step>> groups = new LinkedHashMap<>();
    for (Step step : steps) {
      if (step.uses(LIMIT)) {
        groups.computeIfAbsent(step.keyOf(LIMIT), _ -> new ArrayList<>()).add(step);
      }
    }
    groups.forEach(
        (key, group) -> {
          Value[] squares =
              group.stream()
                  .map(step -> scalars.of(step.sumOfSquares(step.gradient())).value())
                  .toArray(Value[]::new);
          Scalar norm = scalars.compute("Sum", squares).sqrt().times(unscale);
          Scalar factor =
              scalars
                  .hyper(key)
                  .over(norm.plus(scalars.number(EPS)))
                  .apply("Min", scalars.number(1));
          group.forEach(step -> step.scaleGradient(factor));
        });
  }
}
