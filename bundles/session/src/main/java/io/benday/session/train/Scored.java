package io.benday.session.train;

import io.benday.pass.TrainingGoal;
import io.benday.session.run.Engine.Results;
import io.benday.tensor.Tensor;
import java.util.List;

/**
 * Results with their mean loss.
 *
 * @param weight the number of labels or rows that the loss is the mean of
 */
public record Scored(Results results, double loss, double weight) {
  static Scored of(Results results, String lossName) {
    return new Scored(
        results, number(results, lossName), number(results, TrainingGoal.LOSS_WEIGHT));
  }

  /** Gives the results of a whole the mean loss of its parts. */
  static Scored mean(Results results, List<Scored> parts) {
    if (parts.size() == 1) {
      return new Scored(results, parts.getFirst().loss, parts.getFirst().weight);
    }
    double weight = parts.stream().mapToDouble(Scored::weight).sum();
    double sum = parts.stream().mapToDouble(part -> part.loss * part.weight).sum();
    return new Scored(results, sum / Math.max(1, weight), weight);
  }

  /** Lets go of the tensors. */
  Scored withoutResults() {
    return new Scored(results.only(List.of()), loss, weight);
  }

  /** Returns the loss in the type that a part's has. */
  Tensor lossLike(Results part, String lossName) {
    return Tensor.filled(((Tensor) part.get(lossName)).type(), loss);
  }

  private static double number(Results results, String name) {
    return ((Tensor) results.get(name)).getDouble(0);
  }
}
