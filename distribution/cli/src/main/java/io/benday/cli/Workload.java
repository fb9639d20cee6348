package io.benday.cli;

import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.session.PreparedPlan;
import io.benday.session.Profile;
import io.benday.session.TrainingSession;
import java.util.function.Supplier;

/**
 * One call of the public API with its data: an inference or a training step.
 *
 * @param noun what a report calls it
 */
record Workload(
    String noun,
    Supplier<PreparedPlan> prepare,
    Supplier<Outputs> call,
    Supplier<Profile> profile) {

  static Workload of(InferenceSession session, StepData data) {
    return new Workload(
        "run",
        () -> session.prepare(data.batchShapes()),
        () -> session.run(data.tensors()),
        () -> session.profile(data.tensors()));
  }

  static Workload of(TrainingSession session, StepData data) {
    return new Workload(
        "training step",
        () -> session.prepare(data.batchShapes()),
        () -> session.step(data.tensors()),
        () -> session.profile(data.tensors()));
  }

  /** Makes the call, and returns the nanoseconds that it took. */
  long timedCall() {
    long start = System.nanoTime();
    Outputs _ = call.get();
    return System.nanoTime() - start;
  }
}
