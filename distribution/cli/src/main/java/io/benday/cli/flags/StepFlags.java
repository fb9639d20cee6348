package io.benday.cli.flags;

import static io.benday.cli.command.Checks.require;

import io.benday.session.DataFlow;
import io.benday.session.SessionOptions;
import picocli.CommandLine.Option;

/** The flag that gives one call several batches, as a pipeline needs. */
public final class StepFlags {
  @Option(
      names = "--batches-per-step",
      order = 61,
      paramLabel = "N",
      description = "Batches that one call takes. A pipeline needs one for each stage. Default: 1.")
  public int batchesPerStep = 1;

  public int count() {
    require(batchesPerStep >= 1, "--batches-per-step must be 1 or more, not " + batchesPerStep);
    return batchesPerStep;
  }

  public SessionOptions applyTo(SessionOptions options) {
    return options.withDataFlow(DataFlow.batchesPerStep(count()));
  }
}
