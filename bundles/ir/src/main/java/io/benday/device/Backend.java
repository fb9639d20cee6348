package io.benday.device;

import io.benday.internal.compiler.PipelinedPlan;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A device as one session has it open. It owns what the session's plans share: threads, packed
 * weights and arenas. It is safe for many threads, and leaks nothing for good if never closed.
 */
@ConsumerType
public interface Backend extends AutoCloseable {
  /** Returns whether it has a kernel of its own for a node, which then is not decomposed. */
  default boolean hasKernel(Node node) {
    return false;
  }

  /** Turns a compiled graph, which nobody edits afterwards, into something that runs. */
  Plan lower(Graph graph, List<Node> schedule);

  /**
   * Lowers a {@linkplain Graph#isPipelined pipelined} graph. By default each stage is lowered as a
   * graph of its own, and the stages take turns in each cycle.
   */
  default Plan lowerPipeline(Graph graph, List<Node> schedule) {
    return new PipelinedPlan(this, graph, schedule);
  }

  /** Writes any copy of the state that it keeps back, before the session reads its own. */
  default void writeBack(State state) {}

  /** Drops any copy of the state that it keeps, after the session has changed its own. */
  default void stateChanged() {}

  /** Frees what it owns, once no run is in flight. Its plans are not run again. */
  @Override
  default void close() {}
}
