package io.benday.device;

import io.benday.ir.Node;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;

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
   * One tile's bytes.
   *
   * @param alwaysLive what keeps its data from run to run: constants, weights and state
   * @param temporary the most that all other data takes at one time
   */
  public record TileMemory(long code, long alwaysLive, long temporary) {
    public long peak() {
      return code + alwaysLive + temporary;
    }
  }

  /**
   * What a step takes. Cycles are those of its slowest tile.
   *
   * @param exchangeCycles also counts links, host transfers and copies within a tile
   * @param exchangeBytes what tiles receive from other tiles, those of other IPUs included
   * @param linkBytes what crosses between IPUs
   * @param hostBytes what goes to and from the host
   * @param busyTileCycles the sum over all tiles of the cycles in which they compute
   * @param vertices how many vertices of each kind run
   */
  public record Work(
      long syncCycles,
      long exchangeCycles,
      long computeCycles,
      long exchangeBytes,
      long linkBytes,
      long hostBytes,
      long busyTileCycles,
      SortedMap<String, Long> vertices) {
    public Work {
      vertices = Collections.unmodifiableSortedMap(new TreeMap<>(vertices));
    }

    public long cycles() {
      return syncCycles + exchangeCycles + computeCycles;
    }

    public Work plus(Work other) {
      SortedMap<String, Long> both = new TreeMap<>(vertices);
      other.vertices.forEach((kind, count) -> both.merge(kind, count, Long::sum));
      return new Work(
          syncCycles + other.syncCycles,
          exchangeCycles + other.exchangeCycles,
          computeCycles + other.computeCycles,
          exchangeBytes + other.exchangeBytes,
          linkBytes + other.linkBytes,
          hostBytes + other.hostBytes,
          busyTileCycles + other.busyTileCycles,
          both);
    }
  }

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
      Work work) {
    public Step {
      ipus = List.copyOf(ipus);
    }

    public long endCycle() {
      return startCycle + work.cycles();
    }
  }

  public Simulation {
    tiles = List.copyOf(tiles);
    steps = List.copyOf(steps);
  }

  /** Returns the cycle in which the last IPU finishes. */
  public long cycles() {
    return steps.stream().mapToLong(Step::endCycle).max().orElse(0);
  }
}
