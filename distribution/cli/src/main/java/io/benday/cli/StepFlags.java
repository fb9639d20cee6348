package io.benday.cli;

import io.benday.session.DataFlow;
import io.benday.session.SessionOptions;
import picocli.CommandLine.Option;

/** The flag that gives one call several batches, as a pipeline needs. */
final class StepFlags {
  @Option(
      names = "--batches-per-step",
      order = 61,
      paramLabel = "N",
      description = "Batches that one call takes. A pipeline needs one for each stage. Default: 1.")
  int batchesPerStep = 1;

  int count() {
    Subcommand.require(
        batchesPerStep >= 1, "--batches-per-step must be 1 or more, not " + batchesPerStep);
    return batchesPerStep;
  }

  SessionOptions applyTo(SessionOptions options) {
    return options.withDataFlow(DataFlow.batchesPerStep(count()));
  }
}
