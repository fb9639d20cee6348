package io.benday.spark;

import io.benday.data.Checkpoint;
import io.benday.data.CheckpointFolder;
import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Saves a {@link Fit} as ordinary checkpoints, and resumes it. Without a folder it does neither.
 */
final class FitCheckpoints implements AutoCloseable {
  private static final String SETTING = "spark.setting.";
  private static final String BATCHES = "spark.batches";

  private final TrainingSession session;
  private final @Nullable CheckpointFolder folder;
  private final Map<String, String> properties = new TreeMap<>();

  /** The tensors that are so from the start, as an attention mask is. */
  private final Set<String> mayBeInfinite = new HashSet<>();

  FitCheckpoints(String folderName, TrainingSession untrained) {
    session = untrained;
    untrained.viewState(
        state ->
            state.entrySet().stream()
                .filter(named -> holds(named.getValue(), Double::isInfinite))
                .forEach(named -> mayBeInfinite.add(named.getKey())));
    folder = folderName.isEmpty() ? null : CheckpointFolder.open(Path.of(folderName));
  }

  /** Restores the latest checkpoint, if there is one, and returns how many batches are done. */
  long resume(Map<String, String> settings) {
    settings.forEach((name, value) -> properties.put(SETTING + name, value));
    if (folder == null) {
      return 0;
    }
    Checkpoint latest =
        folder.latest(LoggerFactory.getLogger(BendayEstimator.class)::warn).orElse(null);
    if (latest == null) {
      return 0;
    }
    Map<String, String> earlier = latest.properties();
    String batches = earlier.get(BATCHES);
    if (batches == null) {
      throw new InvalidInputException(
          folder.path() + " holds checkpoints that no BendayEstimator wrote; name another folder");
    }
    List<String> differences =
        properties.entrySet().stream()
            .filter(now -> !Objects.equals(now.getValue(), earlier.get(now.getKey())))
            .map(
                now ->
                    "%s was %s, and is %s"
                        .formatted(
                            now.getKey().substring(SETTING.length()),
                            earlier.get(now.getKey()),
                            now.getValue()))
            .toList();
    if (!differences.isEmpty()) {
      throw new InvalidInputException(
          "%s holds another run: %s. Use what that run used, or name another folder"
              .formatted(folder.path(), String.join("; ", differences)));
    }
    session.restoreState(latest.tensors());
    return Long.parseLong(batches);
  }

  void write(long batchesDone) {
    CheckpointFolder into = folder;
    if (into != null) {
      requireFiniteState();
      properties.put(BATCHES, Long.toString(batchesDone));
      session.viewState(state -> into.write(Checkpoint.of(state, properties)));
    }
  }

  /** The loss would not show this, as it is of the weights before a step. */
  void requireFiniteState() {
    session.viewState(
        state ->
            state.forEach(
                (name, tensor) -> {
                  if (holds(
                      tensor,
                      mayBeInfinite.contains(name) ? Double::isNaN : x -> !Double.isFinite(x))) {
                    throw new RunFailedException(
                        "'%s' has diverged by step %d; try a lower learning rate, or clipping"
                            .formatted(name, session.stepCount()));
                  }
                }));
  }

  private static boolean holds(Tensor tensor, DoublePredicate test) {
    return LongStream.range(0, tensor.size()).mapToDouble(tensor::getDouble).anyMatch(test);
  }

  @Override
  public void close() {
    if (folder != null) {
      folder.close();
    }
  }
}
