package io.benday.cli.shell;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Units;
import io.benday.cli.train.DataSetReader;
import io.benday.cli.train.Divergence;
import io.benday.cli.train.EpochFlags;
import io.benday.cli.train.Progress;
import io.benday.cli.train.Progress.Epoch;
import io.benday.cli.train.ProgressDisplay;
import io.benday.cli.train.Trainer;
import io.benday.cli.train.TrainingFlags;
import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.session.TrainingSession;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The shell's {@code train}. */
@Command(
    description = {
      "Trains a model on from where it is, for some steps or epochs.",
      "The data and the training flags are remembered, so give only those that change."
    })
final class ShellTrain extends Subcommand {
  /** These are built into a session, so another value needs another session. */
  private static final List<String> OF_THE_SESSION =
      List.of(
          "--loss",
          "--label",
          "--ignore-label",
          "--class-axis",
          "--loss-tensor",
          "--accumulate",
          "--replicas",
          "--freeze",
          "--seed");

  private static final List<String> OF_THE_BATCHES =
      List.of("--data", "--batch-size", "--no-shuffle");

  @Parameters(arity = "0..1", paramLabel = "NAME", description = Workbench.NAME_HELP)
  @Nullable String name;

  @Option(names = "--data", order = 1, paramLabel = "[NAME=]FILE", description = EpochFlags.DATA)
  List<String> data = new ArrayList<>();

  @Option(names = "--steps", order = 2, paramLabel = "N", description = "Take N more steps.")
  @Nullable Integer steps;

  @Option(
      names = "--epochs",
      order = 3,
      paramLabel = "N",
      description = "Finish N more epochs, the one under way being the first. Default: 1.")
  @Nullable Integer epochs;

  @Mixin EpochFlags epochFlags = new EpochFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Spec CommandSpec spec = CommandSpec.create();

  private final Workbench bench;
  private int stepsTaken;

  ShellTrain(Host host, Console console, Workbench bench) {
    super(host, console);
    this.bench = bench;
  }

  @Override
  public int execute() {
    require(steps == null || epochs == null, "give --steps or --epochs, not both");
    require(steps == null || steps >= 1, "--steps must be 1 or more, not " + steps);
    require(epochs == null || epochs >= 1, "--epochs must be 1 or more, not " + epochs);
    LoadedModel loaded = bench.select(name);
    loaded.catchUp();
    Trainer trainer = prepare(loaded, loaded.flags().with(spec));
    Progress progress = loaded.training().orElseThrow().progress();
    boolean finished = train(trainer, progress);
    summarize(loaded, progress);
    if (!finished) {
      console.log("stopped; 'train' goes on from here");
    }
    return finished ? ExitStatus.DONE : ExitStatus.FAILED;
  }

  /** Changes the model only once all the flags have proved good. */
  private Trainer prepare(LoadedModel loaded, RememberedFlags flags) {
    require(!flags.get("--data").isEmpty(), "the first 'train' of a model needs --data FILE");
    List<String> changed = loaded.flags().changedIn(flags, OF_THE_SESSION);
    require(
        changed.isEmpty() || loaded.stepCount() == 0,
        String.join(" and ", changed)
            + " cannot change once training has begun; save the model, and load that");
    boolean reopens = !changed.isEmpty() || loaded.training().isEmpty();
    OpenTraining training = reopens ? loaded.newTraining(flags) : loaded.training().orElseThrow();
    try {
      TrainingSession session = training.session();
      TrainingFlags wanted = flags.fill(new TrainingFlags());
      DataSetReader reader =
          DataSetReader.of(loaded.model, session, loaded.modelFlags, wanted, console);
      Trainer trainer =
          flags
              .fill(new EpochFlags())
              .trainer(session, reader, flags.get("--data"), wanted, loaded.stepFlags);
      boolean otherBatches =
          !loaded.flags().changedIn(flags, OF_THE_BATCHES).isEmpty()
              || training.progress().batches() > trainer.stepsPerEpoch();
      setOptimizer(trainer, wanted, otherBatches ? 0 : training.progress().batches());
      if (otherBatches) {
        training.startOnOtherBatches();
      }
      loaded.adopt(training, flags);
      return trainer;
    } catch (RuntimeException e) {
      if (reopens) {
        training.session().close();
      }
      throw e;
    }
  }

  /** A schedule that falls over the whole run takes this command's end for the run's. */
  private void setOptimizer(Trainer trainer, TrainingFlags wanted, long doneInEpoch) {
    TrainingSession session = trainer.session();
    long updates = trainer.batching().batchesPerStep();
    long end = session.stepCount() + stepsToTake(trainer, doneInEpoch) * updates;
    session.setOptimizer(
        wanted
            .optimizerFlags
            .optimizer()
            .withSchedule(wanted.scheduleFlags.schedule(trainer.stepsPerEpoch() * updates, end)));
  }

  private long stepsToTake(Trainer trainer, long doneInEpoch) {
    if (steps != null) {
      return steps;
    }
    return (epochs == null ? 1 : epochs) * trainer.stepsPerEpoch() - doneInEpoch;
  }

  /** Returns false if the user stops it. */
  private boolean train(Trainer trainer, Progress progress) {
    long perEpoch = trainer.stepsPerEpoch();
    long wanted = stepsToTake(trainer, progress.batches());
    int lastEpoch =
        Math.clamp(
            progress.epochs().size() + Math.ceilDiv(progress.batches() + wanted, perEpoch),
            1,
            Integer.MAX_VALUE);
    Thread thread = Thread.currentThread();
    try (ProgressDisplay display = new ProgressDisplay(console, progress, lastEpoch, perEpoch)) {
      Trainer.Listener listener =
          new Trainer.Listener() {
            @Override
            public void stepped(int rowCount) {
              stepsTaken++;
              display.stepped(rowCount);
            }

            @Override
            public void finished(Epoch epoch) {
              display.finished(epoch);
            }
          };
      // An epoch whose last step has been taken is scored before the steps count as done.
      trainer.train(
          lastEpoch,
          progress,
          listener,
          () -> thread.isInterrupted() || (stepsTaken >= wanted && progress.batches() < perEpoch));
    } catch (Divergence e) {
      throw new RunFailedException(
          e.getMessage()
              + "; unload the model and try a lower --lr or --clip-norm, and look for NaN in the"
              + " data");
    } catch (RunCancelledException e) {
      if (!thread.isInterrupted()) {
        throw e;
      }
    }
    return !Thread.interrupted();
  }

  private void summarize(LoadedModel loaded, Progress progress) {
    boolean midway = progress.batches() > 0;
    if (!midway && progress.epochs().isEmpty()) {
      return;
    }
    double loss = midway ? progress.loss() : progress.epochs().getLast().loss();
    report(
        () ->
            ShellModels.describe(loaded)
                .with("loss", loss)
                .with("epochs", progress.epochs().stream().map(Epoch::toJson).toList()),
        () ->
            "%s on %s: step %d, %s, %s"
                .formatted(
                    loaded.name,
                    loaded.device(),
                    loaded.stepCount(),
                    progress.position(),
                    midway
                        ? "loss " + Units.significant(loss)
                        : progress.epochs().getLast().scores()));
  }
}
