package io.benday.cli;

import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.session.PreparedPlan;
import io.benday.session.Profile;
import io.benday.session.TrainingSession;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.Map;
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

  static Workload of(InferenceSession session, Map<String, ? extends Datum> data) {
    return new Workload(
        "run",
        () -> session.prepare(shapesOf(data)),
        () -> session.run(data),
        () -> session.profile(data));
  }

  static Workload of(TrainingSession session, Map<String, ? extends Datum> data) {
    return new Workload(
        "training step",
        () -> session.prepare(shapesOf(data)),
        () -> session.step(data),
        () -> session.profile(data));
  }

  /** Makes the call, and returns the nanoseconds that it took. */
  long timedCall() {
    long start = System.nanoTime();
    Outputs _ = call.get();
    return System.nanoTime() - start;
  }

  private static Map<String, Shape> shapesOf(Map<String, ? extends Datum> data) {
    Map<String, Shape> shapes = new LinkedHashMap<>();
    data.forEach(
        (name, datum) -> {
          if (datum instanceof Tensor tensor) {
            shapes.put(name, tensor.shape());
          }
        });
    return shapes;
  }
}
