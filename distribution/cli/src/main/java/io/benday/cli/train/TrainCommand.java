package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.DataFiles;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.flags.StepFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.cli.train.Progress.Epoch;
import io.benday.error.RunFailedException;
import io.benday.internal.io.FileBytes;
import io.benday.ir.Model;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday train}. */
@Command(description = "Trains a model's weights, and writes plain ONNX for inference.")
public final class TrainCommand extends Subcommand {
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Mixin EpochFlags epochFlags = new EpochFlags();
  @Mixin CheckpointFlags checkpointFlags = new CheckpointFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();
  @Mixin SparkTraining spark = new SparkTraining();

  @Option(
      names = "--data",
      order = 1,
      required = true,
      paramLabel = "[NAME=]FILE",
      description = EpochFlags.DATA)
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
      names = "--report",
      order = 7,
      paramLabel = "FILE.html",
      description = "Draw the run's curves in a self-contained page.")
  @Nullable Path page;

  public TrainCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  protected boolean followsPluginFolders() {
    return true;
  }

  @Override
  public int execute() {
    require(epochCount >= 1, "--epochs must be 1 or more, not " + epochCount);
    checkpointFlags.check();
    DataFiles.requireWritableModel("--output", output);
    if (page != null) {
      DataFiles.requireWritable("--report", page);
      require(DataFiles.is(page, ".html"), "--report " + page + ": the name must end in .html");
    }
    SessionOptions options = epochFlags.applyTo(stepFlags.applyTo(sessionFlags.options()));
    StepFlags steps = spark.adapt(stepFlags, trainingFlags);
    Model model = modelFlags.read();
    MemorySegment modelFile = FileBytes.read(modelFlags.file);
    try (TrainingSession session = trainingFlags.open(host.benday(), model, options)) {
      DataSetReader reader = DataSetReader.of(model, session, modelFlags, trainingFlags, console);
      Trainer trainer = epochFlags.trainer(session, reader, data, trainingFlags, steps);
      trainingFlags.schedule(session, trainer.stepsPerEpoch() * steps.count(), epochCount);
      StateCheck check = StateCheck.of(session);
      try (Checkpointer checkpoints =
              new Checkpointer(
                  checkpointFlags, session, check, () -> settings(modelFile, model, trainer));
          SparkTraining cluster = spark) {
        return run(cluster.share(trainer, model, host, this), checkpoints, check);
      }
    }
  }

  private Settings settings(MemorySegment modelFile, Model model, Trainer trainer) {
    Settings settings =
        trainingFlags
            .settings()
            .with("the model", Fingerprint.of(modelFile, model))
            .with("the batch size", trainer.batching().size())
            .with("--batches-per-step", stepFlags.count() == 1 ? null : stepFlags.count())
            .with("the order of rows", epochFlags.inOrder ? "the file's" : "shuffled")
            .with("--seed", epochFlags.seed);
    spark.addTo(settings);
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
    } catch (RunFailedException e) {
      // The signal stops Spark too, and the step that this cuts short changes nothing.
      if (signal.isRequested()) {
        return false;
      }
      throw e;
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
