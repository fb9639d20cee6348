package io.benday.device;

import io.benday.ir.Node;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a simulated machine of tiles did. All cycles are estimates.
 *
 * @param tiles one for each of the machine's tiles, which are numbered one IPU after another
 * @param steps in the order in which the program has them
 */
public record Simulation(Machine machine, List<TileMemory> tiles, List<Step> steps) {
  /**
   * What was simulated.
   *
   * @param name that of the generation, such as {@code Mk2}
   */
  public record Machine(
      String name, int ipus, int tilesPerIpu, long bytesPerTile, double clockHertz) {}

  /**
   * One sync, exchange and compute. Steps that share an IPU do not overlap.
   *
   * @param node empty for what belongs to no node, such as the streaming of an input
   * @param onHost whether the node runs on the host, so that this is one of its transfers
   * @param ipus those that take part
   * @param stage empty outside a pipeline
   * @param microBatch its index in what {@link Plan#runAll} was given; a device may leave it empty
   *     where {@link RunContext#turnTo} has told it
   * @param startCycle counted from the start of the simulation
   */
  public record Step(
      String name,
      Optional<Node> node,
      boolean onHost,
      List<Integer> ipus,
      OptionalInt stage,
      OptionalInt microBatch,
      long startCycle,
      Cost cost) {
    /** Copies the list. */
    public Step {
      ipus = List.copyOf(ipus);
    }

    /** Returns the first cycle after the step. */
    public long endCycle() {
      return startCycle + cost.cycles();
    }
  }

  /** Copies the lists. */
  public Simulation {
    tiles = List.copyOf(tiles);
    steps = List.copyOf(steps);
  }

  /** Returns the cycle in which the last IPU finishes. */
  public long cycles() {
    return steps.stream().mapToLong(Step::endCycle).max().orElse(0);
  }
}
