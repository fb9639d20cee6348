package io.benday.cli;

import io.benday.cli.Progress.Epoch;
import io.benday.error.RunFailedException;
import io.benday.io.FileBytes;
import io.benday.ir.Model;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday train}. */
@Command(description = "Trains a model's weights, and writes plain ONNX for inference.")
final class TrainCommand extends Subcommand {
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Mixin CheckpointFlags checkpointFlags = new CheckpointFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();

  @Option(
      names = "--data",
      order = 1,
      required = true,
      paramLabel = "[NAME=]FILE",
      description =
          "The inputs and the label, by name, with a row for each example; or with NAME=, one of"
              + " them. Repeatable.")
  List<String> data = new ArrayList<>();

  @Option(
      names = "--output",
      order = 2,
      required = true,
      paramLabel = "FILE",
      description = "Where the trained model goes.")
  Path output = Path.of("");

  @Option(
      names = "--epochs",
      order = 3,
      paramLabel = "N",
      description = "Passes over the data. Default: 1.")
  int epochCount = 1;

  @Option(
      names = "--validate",
      order = 4,
      paramLabel = "[NAME=]FILE",
      description = "Held-out rows, which are scored after each epoch. Repeatable, as --data is.")
  List<String> validation = new ArrayList<>();

  @Option(names = "--no-shuffle", order = 5, description = "Take the rows in the file's order.")
  boolean inOrder;

  @Option(
      names = "--seed",
      order = 6,
      paramLabel = "N",
      description = "Decides the order of the rows, and what dropout drops. Default: 0.")
  long seed;

  @Option(
      names = "--report",
      order = 7,
      paramLabel = "FILE.html",
      description = "Draw the run's curves in a self-contained page.")
  @Nullable Path page;

  TrainCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  int execute() {
    require(epochCount >= 1, "--epochs must be 1 or more, not " + epochCount);
    checkpointFlags.check();
    DataFiles.requireWritable("--output", output);
    require(
        !DataFiles.isNamedAsData(output),
        "--output " + output + ": that is a data file's name; the model is ONNX, so use .onnx");
    if (page != null) {
      DataFiles.requireWritable("--report", page);
      require(DataFiles.is(page, ".html"), "--report " + page + ": the name must end in .html");
    }
    SessionOptions options = stepFlags.applyTo(sessionFlags.options());
    if (seed != 0) {
      options = options.with("seed", Long.toString(seed));
    }
    Model model = modelFlags.read();
    MemorySegment modelFile = FileBytes.read(modelFlags.file);
    try (TrainingSession session = trainingFlags.open(host.benday(), model, options)) {
      Trainer trainer = trainer(model, session);
      trainingFlags.schedule(session, trainer.stepsPerEpoch() * stepFlags.count(), epochCount);
      StateCheck check = StateCheck.of(session);
      try (Checkpointer checkpoints =
          new Checkpointer(
              checkpointFlags, session, check, () -> settings(modelFile, model, trainer))) {
        return run(trainer, checkpoints, check);
      }
    }
  }

  private Trainer trainer(Model model, TrainingSession session) {
    DataSetReader reader = DataSetReader.of(model, session, modelFlags, trainingFlags, console);
    Batching batching = batching(reader.fixedBatchSize());
    Batches rows = reader.read("--data", data);
    if (batching.batchesPerStep() > 1) {
      requireWholeSteps(batching, rows.rows());
    }
    return new Trainer(
        session,
        rows,
        validation.isEmpty()
            ? Optional.empty()
            : Optional.of(reader.read("--validate", validation)),
        batching,
        trainingFlags.classLabel(session),
        inOrder ? OptionalLong.empty() : OptionalLong.of(seed));
  }

  private Batching batching(OptionalInt fixed) {
    int parts = trainingFlags.accumulation();
    fixed.ifPresent(trainingFlags::requireBatchSizeFits);
    int usual = fixed.isPresent() ? fixed.getAsInt() * parts : TrainingFlags.DEFAULT_BATCH_SIZE;
    return new Batching(
        trainingFlags.batchSize().orElse(usual), parts, fixed.orElse(1), stepFlags.count());
  }

  /** The batches of one step have one size, so a step is whole or is not taken. */
  private void requireWholeSteps(Batching batching, long rows) {
    long each = batching.rowsPerStep();
    require(
        rows >= each,
        "a step takes %d batches of %d rows, but the data has %s"
            .formatted(batching.batchesPerStep(), batching.size(), Units.count(rows, "row")));
    if (rows % each != 0) {
      console.note(
          "a step takes %s, so each epoch leaves out %s"
              .formatted(Units.count(each, "row"), Units.count(rows % each, "row")));
    }
  }

  private Settings settings(MemorySegment modelFile, Model model, Trainer trainer) {
    Settings settings =
        trainingFlags
            .settings()
            .with("the model", Fingerprint.of(modelFile, model))
            .with("the batch size", trainer.batching().size())
            .with("--batches-per-step", stepFlags.count() == 1 ? null : stepFlags.count())
            .with("the order of rows", inOrder ? "the file's" : "shuffled")
            .with("--seed", seed);
    trainer
        .rows()
        .stored()
        .forEach((name, tensor) -> settings.with("data '" + name + "'", Fingerprint.of(tensor)));
    if (trainingFlags.scheduleFlags.spansTheRun()) {
      settings.with("--epochs, over which the schedule falls,", epochCount);
    }
    return settings;
  }

  private int run(Trainer trainer, Checkpointer checkpoints, StateCheck check) {
    Progress progress = checkpoints.start(console);
    require(
        progress.epochs().size() + Long.signum(progress.batches()) <= epochCount,
        "--epochs is %d, but the checkpoint is from %s".formatted(epochCount, progress.position()));
    try (StopSignal signal = new StopSignal()) {
      try {
        if (!train(trainer, progress, checkpoints, signal)) {
          return stop(progress, checkpoints);
        }
        trainer.session().viewWeights(weights -> check.requireFinite(weights, progress));
      } catch (Divergence e) {
        drawCurves(progress);
        throw new RunFailedException(
            e.getMessage()
                + ", so the model was not saved; try a lower --lr or --clip-norm, and look for NaN"
                + " in the data"
                + checkpoints.whatIsKept(progress).map(kept -> ". " + kept).orElse(""));
      }
      trainer.session().save(output);
      drawCurves(progress);
      summarize(progress);
      return ExitStatus.DONE;
    }
  }

  private boolean train(
      Trainer trainer, Progress progress, Checkpointer checkpoints, StopSignal signal) {
    try (ProgressDisplay display =
        new ProgressDisplay(console, progress, epochCount, trainer.stepsPerEpoch())) {
      Trainer.Listener listener =
          new Trainer.Listener() {
            @Override
            public void stepped(int rowCount) {
              display.stepped(rowCount);
              // The epoch's own checkpoint follows, and two alike would push out every older one.
              if (progress.batches() < trainer.stepsPerEpoch()) {
                checkpoints.afterStep(progress);
              }
            }

            @Override
            public void finished(Epoch epoch) {
              display.finished(epoch);
              checkpoints.afterEpoch(progress);
            }
          };
      return trainer.train(epochCount, progress, listener, signal::isRequested);
    }
  }

  /** The signal decides the exit status, since the JVM is already shutting down. */
  private int stop(Progress progress, Checkpointer checkpoints) {
    Path folder = checkpoints.saveNow(progress, output);
    console.log(
        "stopped %s, with a checkpoint in %s. To go on, %s"
            .formatted(progress.position(), folder, checkpointFlags.howToResume(folder)));
    drawCurves(progress);
    return ExitStatus.FAILED;
  }

  private void drawCurves(Progress progress) {
    if (page != null) {
      new TrainingPage(String.valueOf(modelFlags.file.getFileName()), trainingFlags.settings())
          .write(progress, page);
    }
  }

  private void summarize(Progress progress) {
    report(
        () ->
            new Json()
                .with("epochs", progress.epochs().stream().map(Epoch::toJson).toList())
                .with("steps", progress.curve().steps())
                .with("file", output.toString()),
        () -> "wrote " + output + ": " + progress.epochs().getLast().scores());
  }
}
