package io.benday.cli.profile;

import io.benday.cli.files.StepData;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.session.PreparedPlan;
import io.benday.session.Profile;
import io.benday.session.TrainingSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * One call of the public API with its data: an inference or a training step.
 *
 * @param noun what a report calls it
 */
record Workload(
    String noun,
    String device,
    Supplier<PreparedPlan> prepare,
    Supplier<Outputs> call,
    Supplier<Profile> profile) {
  private static final int MOST_PROFILES = 9;
  private static final Duration PROFILING_TIME = Duration.ofSeconds(5);

  static Workload of(InferenceSession session, StepData data) {
    return new Workload(
        "run",
        session.deviceName(),
        () -> session.prepare(data.batchShapes()),
        () -> session.run(data.tensors()),
        () -> session.profile(data.tensors()));
  }

  static Workload of(TrainingSession session, StepData data) {
    return new Workload(
        "training step",
        session.deviceName(),
        () -> session.prepare(data.batchShapes()),
        () -> session.step(data.tensors()),
        () -> session.profile(data.tensors()));
  }

  /** Returns the median of several profiles, since any one may have met a pause. */
  Profile medianProfile() {
    List<Profile> runs = new ArrayList<>();
    long start = System.nanoTime();
    do {
      runs.add(profile.get());
    } while (runs.size() < MOST_PROFILES && System.nanoTime() - start < PROFILING_TIME.toNanos());
    runs.sort(Comparator.comparingLong(Profile::totalNanos));
    return runs.get((runs.size() - 1) / 2);
  }

  /** Makes the call, and returns the nanoseconds that it took. */
  long timedCall() {
    long start = System.nanoTime();
    Outputs _ = call.get();
    return System.nanoTime() - start;
  }
}
