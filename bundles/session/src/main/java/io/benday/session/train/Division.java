package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.session.compile.Configuration;
import io.benday.session.flow.Flow;
import java.util.List;
import java.util.stream.IntStream;

/** How a batch is cut: into {@code accumulation} rounds, with a micro-batch for each replica. */
public record Division(int accumulation, int replicas) {
  public Division {
    if ((long) accumulation * replicas > Integer.MAX_VALUE) {
      throw new InvalidInputException(
          "no batch has the rows for %d micro-batches on each of %d replicas"
              .formatted(accumulation, replicas));
    }
  }

  public static Division of(Configuration configuration) {
    return new Division(configuration.accumulation(), configuration.replicas());
  }

  public int microBatches() {
    return accumulation * replicas;
  }

  /** Returns whether one graph does a whole step, so that nothing is accumulated. */
  public boolean isWhole() {
    return microBatches() == 1;
  }

  /** Returns how many runs a pipeline can overlap: weights change only between two such rows. */
  public int depth(Flow flow) {
    return isWhole() ? flow.batchesPerStep() : accumulation;
  }

  List<Integer> allReplicas() {
    return IntStream.range(0, replicas).boxed().toList();
  }
}
