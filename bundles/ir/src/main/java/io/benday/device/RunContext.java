package io.benday.device;

import io.benday.ir.Node;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import org.osgi.annotation.versioning.ProviderType;

/** What the session lends a device for one run. */
@ProviderType
public interface RunContext {
  /** Returns the session's weights and other state, which the run reads and updates. */
  State state();

  /**
   * Throws {@link io.benday.error.RunCancelledException} if the run is to stop. The device calls it
   * between nodes, on the thread that started the run.
   */
  void checkCancelled();

  /** Returns what runs the nodes that the device has no kernel for, and their subgraphs. */
  default Evaluator evaluator(OpCatalog ops) {
    return new Evaluator(ops, this::checkCancelled, state().remote());
  }

  /**
   * Returns an output's datum as {@link Plan#run} must give it. A loop's body hands its sequences
   * from trip to trip uncopied, so their elements must lie in no memory that the plan reuses.
   */
  default Datum handOut(Datum output) {
    return output.copy();
  }

  /**
   * Lets the session set the state that differs between the micro-batches of {@link Plan#runAll},
   * such as a scheduled learning rate. The device calls it whenever it turns to one of them.
   */
  default void turnTo(int microBatch) {}

  /** Returns whether the device should time each node and {@link #record} it. */
  default boolean isProfiling() {
    return false;
  }

  /**
   * Takes one node's time, as soon as it has run.
   *
   * @param kernel the name of the code that ran it: {@code plain} for the op's own plain kernel
   */
  default void record(Node node, String kernel, long nanos) {}

  /**
   * Takes what a simulated device did in one {@link Plan#run} or {@link Plan#runAll}, in place of
   * its nodes' times.
   */
  default void record(Simulation simulation) {}
}
