package io.benday.tile;

import io.benday.tensor.Tensor;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A piece of work for one tile. It is given only memory of that tile, and keeps no mutable state,
 * so one instance may serve many tiles.
 */
@ConsumerType
public interface Vertex {
  /** Returns the name of its code, which reports count by, such as {@code BroadcastScalar1D}. */
  String kind();

  /**
   * Does the work. Writing to a tensor rounds to its type.
   *
   * @param fields a vector for each {@link Field} that it was added with. An input is read-only,
   *     and an output holds anything at first
   */
  void compute(List<Tensor> fields);

  /** Estimates the tile's cycles if it {@link #usesAllWorkers}, and else those of its worker. */
  long cycles(Target target);

  /** Returns false for a vertex that one worker runs, while the others run other vertices. */
  default boolean usesAllWorkers() {
    return true;
  }
}
