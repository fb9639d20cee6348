package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.flags.StepFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Units;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import picocli.CommandLine.Option;

/** The flags that say how a pass over the data goes. */
public final class EpochFlags {
  public static final String DATA =
      "The inputs and the label, by name, with a row for each example; or with NAME=, one of"
          + " them. Repeatable.";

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

  public SessionOptions applyTo(SessionOptions options) {
    return seed == 0 ? options : options.with("seed", Long.toString(seed));
  }

  /** Reads the data, and cuts it into the session's steps. */
  public Trainer trainer(
      TrainingSession session,
      DataSetReader reader,
      List<String> data,
      TrainingFlags trainingFlags,
      StepFlags stepFlags) {
    Batching batching = batching(reader.fixedBatchSize(), trainingFlags, stepFlags.count());
    Batches rows = reader.read("--data", data);
    if (batching.batchesPerStep() > 1) {
      requireWholeSteps(batching, rows.rows(), reader.console());
    }
    return new Trainer(
        session,
        rows,
        validation.isEmpty()
            ? Optional.empty()
            : Optional.of(reader.read("--validate", validation)),
        batching,
        trainingFlags.lossFlags.classLabel(session),
        inOrder ? OptionalLong.empty() : OptionalLong.of(seed));
  }

  private static Batching batching(OptionalInt fixed, TrainingFlags flags, int batchesPerStep) {
    int parts = flags.parts();
    fixed.ifPresent(flags::requireBatchSizeFits);
    int usual = fixed.isPresent() ? fixed.getAsInt() * parts : TrainingFlags.DEFAULT_BATCH_SIZE;
    return new Batching(flags.batchSize().orElse(usual), parts, fixed.orElse(1), batchesPerStep);
  }

  /** The batches of one step have one size, so a step is whole or is not taken. */
  private static void requireWholeSteps(Batching batching, long rows, Console console) {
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
}
