package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where checkpoints go, and when. */
final class CheckpointFlags {
  private static final double DEFAULT_MINUTES = 5;

  @Option(
      names = "--checkpoint",
      order = 10,
      paramLabel = "DIR",
      description = "Write a checkpoint here after each epoch, and every few minutes.")
  @Nullable Path folder;

  @Option(
      names = "--checkpoint-every",
      order = 11,
      paramLabel = "STEPS",
      description = "Write one after every so many steps too.")
  @Nullable Long everySteps;

  @Option(
      names = "--checkpoint-minutes",
      order = 12,
      paramLabel = "M",
      description = "The longest time between checkpoints. Default: 5.")
  @Nullable Double minutes;

  @Option(
      names = "--resume",
      order = 13,
      description = "Go on from the latest checkpoint, or start afresh if there is none yet.")
  boolean resume;

  @Option(
      names = "--accept-changes",
      order = 14,
      description = "Resume even with other settings or data, such as a lower --lr.")
  boolean acceptChanges;

  void check() {
    require(resume || !acceptChanges, "--accept-changes goes with --resume");
    require(folder != null || !resume, "--resume needs --checkpoint DIR, the folder to go on from");
    require(
        folder != null || (everySteps == null && minutes == null),
        "--checkpoint-every and --checkpoint-minutes need --checkpoint DIR");
    require(
        everySteps == null || everySteps >= 1,
        "--checkpoint-every must be 1 or more, not " + everySteps);
    require(minutes == null || minutes > 0, "--checkpoint-minutes must be above 0, not " + minutes);
  }

  String howToResume(Path written) {
    if (resume) {
      return "run the same command again";
    }
    return folder == null ? "add --checkpoint " + written + " --resume" : "add --resume";
  }

  boolean isDue(long step, long nanosSinceLast) {
    return (everySteps != null && step % everySteps == 0)
        || nanosSinceLast / 60e9 >= (minutes == null ? DEFAULT_MINUTES : minutes);
  }
}
