package io.benday.tile;

import io.benday.device.TileMemory;
import java.util.List;

/**
 * What the programs need of each tile's memory, by liveness. Gaps between variables are not
 * counted.
 *
 * @param tiles one for each of the target's tiles
 * @param steps one for each step of each program, a loop's rounds but three left out
 */
public record MemoryUse(List<TileMemory> tiles, List<Moment> steps) {
  /**
   * The memory in use during one step.
   *
   * @param temporary the bytes of exchange buffers and of variables that are not always live, on
   *     all tiles together
   * @param fullestTile all bytes in use on the tile that has most
   */
  public record Moment(String name, List<String> labels, long temporary, long fullestTile) {
    /** Copies the list. */
    public Moment {
      labels = List.copyOf(labels);
    }
  }

  /** Copies the lists. */
  public MemoryUse {
    tiles = List.copyOf(tiles);
    steps = List.copyOf(steps);
  }
}
