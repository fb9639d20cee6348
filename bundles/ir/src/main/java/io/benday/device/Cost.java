package io.benday.device;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What one step takes, or several together. Cycles are estimates, and are those of the slowest
 * tile.
 *
 * @param exchangeCycles also counts links, host transfers and copies within a tile
 * @param exchangeBytes what tiles receive from other tiles, those of other IPUs included
 * @param linkBytes what crosses between IPUs
 * @param hostBytes what goes to and from the host
 * @param busyTileCycles the sum over all tiles of the cycles in which they compute
 * @param vertices how many vertices of each kind run
 * @param syncCycles what tiles wait for each other before an exchange or a computation
 * @param computeCycles what the vertices take
 */
public record Cost(
    long syncCycles,
    long exchangeCycles,
    long computeCycles,
    long exchangeBytes,
    long linkBytes,
    long hostBytes,
    long busyTileCycles,
    SortedMap<String, Long> vertices) {
  /** No cycles, bytes or vertices: where a sum starts. */
  public static final Cost NONE = new Cost(0, 0, 0, 0, 0, 0, 0, Collections.emptySortedMap());

  /** Copies the map. */
  public Cost {
    vertices = Collections.unmodifiableSortedMap(new TreeMap<>(vertices));
  }

  /** Returns the cycles of sync, exchange and compute together. */
  public long cycles() {
    return syncCycles + exchangeCycles + computeCycles;
  }

  /** Returns the cost of this and then the other, with no overlap. */
  public Cost plus(Cost other) {
    SortedMap<String, Long> both = new TreeMap<>(vertices);
    other.vertices.forEach((kind, count) -> both.merge(kind, count, Long::sum));
    return new Cost(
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
