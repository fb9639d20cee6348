package io.benday.tile;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Bytes on some tiles. It lists only those, as most steps of a small model touch few. */
final class TileBytes {
  private int[] tiles = {};
  private long[] bytes = {};

  /** A place for every tile, while counting goes on. */
  private long @Nullable [] counting;

  TileBytes(int tileCount) {
    counting = new long[tileCount];
  }

  void add(int tile, long more) {
    Objects.requireNonNull(counting)[tile] += more;
  }

  /** Ends the counting. */
  void seal() {
    long[] all = Objects.requireNonNull(counting);
    tiles = IntStream.range(0, all.length).filter(tile -> all[tile] != 0).toArray();
    bytes = Arrays.stream(tiles).mapToLong(tile -> all[tile]).toArray();
    counting = null;
  }

  void addTo(long[] totals) {
    for (int index = 0; index < tiles.length; index++) {
      totals[tiles[index]] += bytes[index];
    }
  }
}
