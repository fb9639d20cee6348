package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.Cluster;
import io.benday.cli.command.Host;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.flags.SparkFlags;
import io.benday.cli.flags.StepFlags;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import picocli.CommandLine.Option;

/** Hands the steps of {@code benday train} to Spark. The rest of the run stays in this process. */
final class SparkTraining extends SparkFlags {
  private static final String TASKS = "the number of tasks (--replicas)";

  @Option(
      names = "--local-steps",
      order = 75,
      paramLabel = "N",
      description =
          "With --spark: each task takes N steps alone, and then the weights are averaged.")
  int localSteps = 1;

  /** Known once the cluster is connected. */
  private int tasks;

  /** The flags that an executor opens its sessions from. */
  private record Flags(
      TrainingFlags training, SessionFlags session, long seed, long updatesPerEpoch, int epochs)
      implements Cluster.Opener {
    @Override
    public TrainingSession open(Benday benday, Model model, SessionOptions options) {
      EpochFlags seeded = new EpochFlags();
      seeded.seed = seed;
      TrainingSession opened =
          training.open(benday, model, seeded.applyTo(session.applyTo(options)));
      training.schedule(opened, updatesPerEpoch, epochs);
      return opened;
    }
  }

  /** Keeps replicas out of the session, and returns how many batches the data gives a step. */
  StepFlags adapt(StepFlags given, TrainingFlags training) {
    require(localSteps >= 1, "--local-steps must be 1 or more, not " + localSteps);
    if (!isGiven(given)) {
      require(localSteps == 1, "--local-steps is for --spark");
      return given;
    }
    training.replicasAreTasks = true;
    StepFlags round = new StepFlags();
    round.batchesPerStep = localSteps;
    return round;
  }

  /** Returns a trainer whose steps run on Spark, if that was asked for. */
  Trainer share(Trainer trainer, Model model, Host host, TrainCommand command) {
    if (master == null) {
      return trainer;
    }
    TrainingFlags training = command.trainingFlags;
    Flags flags =
        new Flags(
            training,
            command.sessionFlags,
            command.epochFlags.seed,
            trainer.stepsPerEpoch() * localSteps,
            command.epochCount);
    Cluster cluster = connect(host);
    tasks = training.replicas == null ? cluster.parallelism() : training.replicas();
    return trainer.steppingWith(
        cluster.stepper(trainer.session(), model, flags, tasks, localSteps));
  }

  /** With local steps the weights depend on the number of tasks, which the cluster may choose. */
  void addTo(Settings settings) {
    if (localSteps > 1) {
      settings.with("--local-steps", localSteps).withOptional(TASKS, tasks);
    }
  }
}
