package io.benday.tile;

import java.util.List;

/**
 * What the programs need of each tile's memory, by liveness. Gaps between variables are not
 * counted.
 *
 * @param tiles one for each of the target's tiles
 * @param steps one for each step of each program, a loop's rounds but three left out
 */
public record MemoryUse(List<Tile> tiles, List<Moment> steps) {
  /**
   * One tile's bytes.
   *
   * @param code an estimate of vertex code, vertex descriptions and exchange code
   * @param alwaysLive constants, and variables that keep their data from run to run
   * @param temporary the most that other variables and exchange buffers take at one time
   */
  public record Tile(long code, long alwaysLive, long temporary) {
    public long peak() {
      return code + alwaysLive + temporary;
    }
  }

  /**
   * The memory in use during one step.
   *
   * @param temporary the bytes of exchange buffers and of variables that are not always live, on
   *     all tiles together
   * @param fullestTile all bytes in use on the tile that has most
   */
  public record Moment(String name, List<String> labels, long temporary, long fullestTile) {}

  public MemoryUse {
    tiles = List.copyOf(tiles);
    steps = List.copyOf(steps);
  }
}
