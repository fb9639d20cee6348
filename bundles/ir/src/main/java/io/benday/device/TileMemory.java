package io.benday.device;

/**
 * One tile's bytes.
 *
 * @param code an estimate of vertex code, vertex descriptions and exchange code
 * @param alwaysLive what keeps its data from run to run: constants, weights and state
 * @param temporary the most that all other data and exchange buffers take at one time
 */
public record TileMemory(long code, long alwaysLive, long temporary) {
  /** Returns all that the tile needs. */
  public long peak() {
    return code + alwaysLive + temporary;
  }
}
