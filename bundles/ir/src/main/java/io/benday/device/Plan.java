package io.benday.device;

import io.benday.tensor.Datum;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** One graph, lowered for one device. Several threads may run it at once if it has no updates. */
@ConsumerType
public interface Plan {
  /**
   * Runs the graph once, and then applies its updates to the state: all of them or, if the run
   * fails or is cancelled, none.
   *
   * @param inputs data of the right type for each of the graph's inputs; never written to
   * @return a datum for each of the graph's outputs, sharing memory with nothing else
   */
  List<Datum> run(List<Datum> inputs, RunContext context);

  /** Returns the planned peak of activations, gradients and scratch, without weights and state. */
  long peakBytes();
}
