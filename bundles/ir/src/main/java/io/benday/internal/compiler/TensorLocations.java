package io.benday.internal.compiler;

import io.benday.pass.TrainingGoal;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import io.benday.tensor.TensorType;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Says which of a session's lasting tensors are off chip, in remote buffers. The session and the
 * compiler both ask it, so a tensor need not pass through the heap before the first plan.
 */
public final class TensorLocations {
  /** PopART's {@code minElementsForOffChip}: a single number is never worth a transfer. */
  private static final long USUAL_LEAST_SIZE = 2;

  /** An optimizer names its state as {@code adam.mean___} and then the weight. */
  private static final Pattern OPTIMIZER_STATE = Pattern.compile("[a-z]+\\.\\w+___");

  private static final long NEVER = Long.MAX_VALUE;
  private static final Option<Long> WEIGHTS = setting("weightTensorLocationSettings");
  private static final Option<Long> OPTIMIZER = setting("optimizerStateTensorLocationSettings");
  private static final Option<Long> ACCUMULATORS = setting("accumulatorTensorLocationSettings");

  /** Where the files of remote buffers are made. */
  public static final Option<Path> FOLDER =
      Option.of(
          "remoteBufferFolder",
          Path.of(System.getProperty("java.io.tmpdir")),
          "a folder's path",
          Path::of);

  /** All that say where tensors lie. None of them changes a result. */
  public static final List<Option<?>> OPTIONS = List.of(WEIGHTS, OPTIMIZER, ACCUMULATORS, FOLDER);

  private final long leastWeight;
  private final long leastOptimizerState;
  private final long leastAccumulator;

  public TensorLocations(Options options) {
    leastWeight = options.get(WEIGHTS);
    leastOptimizerState = options.get(OPTIMIZER);
    leastAccumulator = options.get(ACCUMULATORS);
  }

  /** An option's value is the fewest elements of a tensor that goes off chip. */
  private static Option<Long> setting(String name) {
    return Option.of(
        name,
        NEVER,
        "OnChip, OffChip, or OffChip:N for the tensors of at least N elements",
        TensorLocations::leastSize);
  }

  private static long leastSize(String text) {
    String[] parts = text.replace("_", "").toLowerCase(Locale.ROOT).split(":", -1);
    if (parts.length == 1 && parts[0].equals("onchip")) {
      return NEVER;
    }
    long least = parts.length == 2 ? Long.parseLong(parts[1]) : USUAL_LEAST_SIZE;
    if (!parts[0].equals("offchip") || parts.length > 2 || least < 0) {
      throw new IllegalArgumentException(text);
    }
    return Math.max(least, 1);
  }

  /** Returns whether any tensor at all may be off chip. */
  public boolean isAnyOffChip() {
    return leastWeight != NEVER || leastOptimizerState != NEVER || leastAccumulator != NEVER;
  }

  /** Returns whether a variable, a state or a constant is off chip. Only float arrays can be. */
  public boolean isOffChip(String name, TensorType type) {
    return isAnyOffChip()
        && type.dataType().isFloating()
        && type.shape().rank() > 0
        && type.shape().size() >= leastSizeFor(name);
  }

  private long leastSizeFor(String name) {
    if (name.startsWith(TrainingGoal.accumulatorName(""))) {
      return leastAccumulator;
    }
    return OPTIMIZER_STATE.matcher(name).lookingAt() ? leastOptimizerState : leastWeight;
  }
}
