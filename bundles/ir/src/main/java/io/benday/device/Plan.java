package io.benday.device;

import io.benday.ir.Node;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.Datum;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/** One graph, lowered for one device. Several threads may run it at once if it has no updates. */
@ConsumerType
public interface Plan {
  /**
   * Runs the graph once, and then applies its updates to the state: all of them or, if the run
   * fails or is cancelled, none. A pipelined plan promises that for each stage alone.
   *
   * @param inputs data of the right type for each of the graph's inputs; never written to
   * @return a datum for each of the graph's outputs, sharing memory with nothing else
   */
  List<Datum> run(List<Datum> inputs, RunContext context);

  /**
   * Runs several micro-batches, and hands on the outputs of each in their order. A pipelined plan
   * overlaps them. After a failure, the caller must put back the state that has changed.
   */
  default void runAll(
      List<List<Datum>> microBatches, RunContext context, Consumer<List<Datum>> results) {
    for (int number = 0; number < microBatches.size(); number++) {
      context.checkCancelled();
      context.turnTo(number);
      results.accept(run(microBatches.get(number), context));
    }
  }

  /** Returns the planned peak of activations, gradients and scratch, without weights and state. */
  long peakBytes();

  /**
   * Returns the planned memory at each node that does work, in the order in which they run. It is
   * empty if the device does not tell.
   */
  default List<MemorySample> memoryOverSchedule() {
    return List.of();
  }

  /**
   * Returns whether the device has no form of a node of its schedule, and leaves it to the host.
   */
  default boolean runsOnHost(Node node) {
    return false;
  }

  /** Returns the layout of each fed input by its name, if the device has tiles. */
  default Optional<Map<String, InputLayout>> inputLayouts() {
    return Optional.empty();
  }

  /** Returns what {@link RemoteBuffer#usedBy} gives for its graph, on a device that has them. */
  default SortedMap<Integer, RemoteBuffer> remoteBuffers() {
    return Collections.emptySortedMap();
  }
}
