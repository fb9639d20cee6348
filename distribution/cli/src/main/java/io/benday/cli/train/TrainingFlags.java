package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.Ir;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.PassObserver;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Shape;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that make a session one for training, and say what its batches are. */
public final class TrainingFlags implements Serializable {
  private static final long serialVersionUID = 1L;

  static final int DEFAULT_BATCH_SIZE = 32;

  /** What a schedule takes for the length of an epoch and of the run, where there is neither. */
  public static final long SCHEDULED_STEPS = 1_000_000;

  @Mixin LossFlags lossFlags = new LossFlags();
  @Mixin public OptimizerFlags optimizerFlags = new OptimizerFlags();
  @Mixin public ScheduleFlags scheduleFlags = new ScheduleFlags();

  @Option(
      names = "--batch-size",
      order = 24,
      paramLabel = "N",
      description =
          "Rows for each update. Default: the model's batch size if that is fixed; else 32 in"
              + " training, and all rows in bench.")
  @Nullable Integer batchSize;

  @Option(
      names = "--accumulate",
      order = 25,
      paramLabel = "N",
      description = "Split each batch into N parts, which take less memory, for the same update.")
  @Nullable Integer accumulation;

  @Option(
      names = "--replicas",
      order = 25,
      paramLabel = "N",
      description = "Share each batch among N copies of the model, for the same update.")
  @Nullable Integer replicas;

  @Option(
      names = "--freeze",
      order = 26,
      paramLabel = "NAME",
      description = "Leave these weights as they are; *, ? and [0-4] are wildcards. Repeatable.")
  List<String> frozen = new ArrayList<>();

  @Option(
      names = "--scale",
      order = 27,
      paramLabel = "[NAME=]X",
      description =
          "Multiply the data of one input, or of every float input, such as by 1/255. Repeatable.")
  List<String> scales = new ArrayList<>();

  /** Whether the replicas are a cluster's tasks, each with a session of its own. */
  boolean replicasAreTasks;

  public boolean areGiven() {
    return batchSize != null || askForTraining();
  }

  /** Returns whether there is a flag that means nothing to inference. */
  public boolean askForTraining() {
    return replicas != null || !settings().asMap().isEmpty();
  }

  /**
   * Returns the flags that are given, but for the batch size, which the model may decide, and the
   * replicas, which may change when a run without local steps is resumed.
   */
  Settings settings() {
    Settings settings = new Settings();
    lossFlags.addTo(settings);
    settings
        .with("--accumulate", accumulation)
        .with("--freeze", frozen.stream().sorted().toList())
        .with("--scale", scales);
    optimizerFlags.addTo(settings);
    scheduleFlags.addTo(settings);
    return settings;
  }

  public OptionalInt batchSize() {
    if (batchSize == null) {
      return OptionalInt.empty();
    }
    require(batchSize >= 1, "--batch-size must be 1 or more, not " + batchSize);
    return OptionalInt.of(batchSize);
  }

  int accumulation() {
    int parts = accumulation == null ? 1 : accumulation;
    require(parts >= 1, "--accumulate must be 1 or more, not " + parts);
    return parts;
  }

  int replicas() {
    int count = replicas == null ? 1 : replicas;
    require(count >= 1, "--replicas must be 1 or more, not " + count);
    return count;
  }

  /** Returns the number of micro-batches in a batch, those of all replicas together. */
  public int parts() {
    return Math.clamp((long) accumulation() * replicas(), 1, Integer.MAX_VALUE);
  }

  /** Refuses a batch size that is not the fixed size of a micro-batch, times their number. */
  void requireBatchSizeFits(long rows) {
    int parts = parts();
    long size = batchSize().isPresent() ? batchSize().getAsInt() : rows * parts;
    if (size != rows * parts) {
      String mend =
          rows > 0 && size % (rows * replicas()) == 0 && askForTraining()
              ? "use --accumulate " + size / (rows * replicas())
              : "leave --batch-size out";
      throw new InvalidInputException(
          "--batch-size is %d%s, but the model's inputs fix the batch size at %d; %s, or export"
                  .formatted(size, parts == 1 ? "" : " in " + parts + " parts", rows, mend)
              + " the model with a dynamic batch axis");
    }
  }

  public TrainingSession open(Benday benday, Model model, SessionOptions options) {
    return benday.training(model, lossFlags.loss(), optimizerFlags.optimizer(), addTo(options));
  }

  public Ir prepare(
      Benday benday,
      Model model,
      SessionOptions options,
      Map<String, Shape> shapes,
      PassObserver observer) {
    Loss loss = lossFlags.loss();
    Optimizer optimizer =
        optimizerFlags
            .optimizer()
            .withSchedule(scheduleFlags.schedule(SCHEDULED_STEPS, SCHEDULED_STEPS));
    return benday.prepare(model, loss, optimizer, addTo(options), shapes, observer);
  }

  private SessionOptions addTo(SessionOptions options) {
    SessionOptions own = options.withFrozen(frozen.toArray(String[]::new));
    own = replicas() == 1 || replicasAreTasks ? own : own.withReplicas(replicas());
    return accumulation() == 1 ? own : own.withAccumulation(accumulation());
  }

  /** A schedule needs the size of the data, which can be read only when the session is open. */
  public void schedule(TrainingSession session, long stepsPerEpoch, long epochs) {
    session.setOptimizer(
        session
            .optimizer()
            .withSchedule(scheduleFlags.schedule(stepsPerEpoch, stepsPerEpoch * epochs)));
  }
}
