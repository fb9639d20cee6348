package io.benday.tile;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Says which tile holds each element of a variable. A tile keeps its elements together, in their
 * order, as one chunk. Immutable.
 */
final class Mapping {
  static final int UNMAPPED = -1;

  /** The elements {@code [from, to)} are to be on a tile. */
  record Assignment(int from, int to, int tile) {}

  /** Where each interval starts, and then the variable's size. */
  final int[] starts;

  /** For each interval, its chunk. */
  final int[] chunks;

  /** For each interval, where in its chunk it starts. */
  final int[] offsets;

  final int[] chunkTiles;

  /** How many elements the chunks before each hold, and then the variable's size. */
  final int[] chunkStarts;

  private Mapping(NavigableMap<Integer, Integer> tilesByStart, int size) {
    int count = tilesByStart.size();
    starts = new int[count + 1];
    chunks = new int[count];
    offsets = new int[count];
    chunkTiles =
        tilesByStart.values().stream().mapToInt(Integer::intValue).distinct().sorted().toArray();
    chunkStarts = new int[chunkTiles.length + 1];
    int next = 0;
    for (Map.Entry<Integer, Integer> interval : tilesByStart.entrySet()) {
      starts[next] = interval.getKey();
      chunks[next++] = Arrays.binarySearch(chunkTiles, interval.getValue());
    }
    starts[count] = size;
    for (int interval = 0; interval < count; interval++) {
      offsets[interval] = chunkStarts[chunks[interval] + 1];
      chunkStarts[chunks[interval] + 1] += starts[interval + 1] - starts[interval];
    }
    for (int chunk = 0; chunk < chunkTiles.length; chunk++) {
      chunkStarts[chunk + 1] += chunkStarts[chunk];
    }
  }

  static Mapping unmapped(int size) {
    return new Mapping(new TreeMap<>(size == 0 ? Map.of() : Map.of(0, UNMAPPED)), size);
  }

  /** Later assignments win. */
  Mapping with(List<Assignment> assignments) {
    int size = starts[chunks.length];
    NavigableMap<Integer, Integer> tiles = new TreeMap<>();
    for (int interval = 0; interval < chunks.length; interval++) {
      tiles.put(starts[interval], chunkTiles[chunks[interval]]);
    }
    for (Assignment each : assignments) {
      if (each.to < size) {
        tiles.put(each.to, tiles.floorEntry(each.to).getValue());
      }
      tiles.subMap(each.from, each.to).clear();
      tiles.put(each.from, each.tile);
    }
    Integer previous = null;
    for (Iterator<Integer> each = tiles.values().iterator(); each.hasNext(); ) {
      Integer tile = each.next();
      if (tile.equals(previous)) {
        each.remove();
      }
      previous = tile;
    }
    return new Mapping(tiles, size);
  }

  boolean isComplete() {
    return chunkTiles.length == 0 || chunkTiles[0] != UNMAPPED;
  }

  int intervalOf(int element) {
    int found = Arrays.binarySearch(starts, element);
    return found >= 0 ? found : -found - 2;
  }

  int chunkSize(int chunk) {
    return chunkStarts[chunk + 1] - chunkStarts[chunk];
  }
}
