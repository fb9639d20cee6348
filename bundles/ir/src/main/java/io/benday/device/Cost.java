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
  public static final Cost NONE = new Cost(0, 0, 0, 0, 0, 0, 0, Collections.emptySortedMap());

  public Cost {
    vertices = Collections.unmodifiableSortedMap(new TreeMap<>(vertices));
  }

  public long cycles() {
    return syncCycles + exchangeCycles + computeCycles;
  }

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
