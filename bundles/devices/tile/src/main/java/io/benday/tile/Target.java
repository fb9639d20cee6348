package io.benday.tile;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;

/**
 * A machine to simulate: IPUs, each with tiles that have their own memory and six workers.
 * Immutable. The simulator's manual gives the source of each figure.
 */
public final class Target {
  /** A tile's workers take turns, so one cycle of a worker is this many of the tile. */
  public static final int WORKERS = 6;

  private static final int VECTOR_BYTES = 8;
  private static final int MOST_IPUS = 64;
  private static final int MOST_TILES_PER_IPU = 1 << 14;

  private record Generation(String name, double clockHertz, int halfMacsPerCycle) {}

  private final Generation generation;
  private final int ipus;
  private final int tilesPerIpu;
  private final long bytesPerTile;

  private Target(Generation generation, int ipus, int tilesPerIpu, long bytesPerTile) {
    requireWithin("IPUs", ipus, MOST_IPUS);
    requireWithin("tiles on an IPU", tilesPerIpu, MOST_TILES_PER_IPU);
    requireWithin("bytes on a tile", bytesPerTile, Integer.MAX_VALUE);
    this.generation = generation;
    this.ipus = ipus;
    this.tilesPerIpu = tilesPerIpu;
    this.bytesPerTile = bytesPerTile;
  }

  private static void requireWithin(String what, long count, long most) {
    if (count < 1 || count > most) {
      throw new InvalidInputException(
          "the number of %s must be from 1 to %d, not %d".formatted(what, most, count));
    }
  }

  /** Returns one GC2: 1,216 tiles of 256 KiB at 1.6 GHz. */
  public static Target mk1() {
    return new Target(new Generation("Mk1", 1.6e9, 32), 1, 1216, 256 << 10);
  }

  /** Returns one GC200: 1,472 tiles of 624 KiB at 1.325 GHz. */
  public static Target mk2() {
    return new Target(new Generation("Mk2", 1.325e9, 64), 1, 1472, 624 << 10);
  }

  /** Returns one Bow: a GC200 at 1.85 GHz. */
  public static Target bow() {
    return new Target(new Generation("Bow", 1.85e9, 64), 1, 1472, 624 << 10);
  }

  /**
   * Returns the machine with that many IPUs.
   *
   * @throws InvalidInputException unless it is from 1 to 64
   */
  public Target withIpus(int count) {
    return new Target(generation, count, tilesPerIpu, bytesPerTile);
  }

  /**
   * Returns the machine with that many tiles on each IPU. Fewer simulate faster.
   *
   * @throws InvalidInputException unless it is from 1 to 16,384
   */
  public Target withTilesPerIpu(int count) {
    return new Target(generation, ipus, count, bytesPerTile);
  }

  /**
   * Returns the machine with that much memory on each tile.
   *
   * @throws InvalidInputException unless it is from 1 to 2^31 - 1
   */
  public Target withBytesPerTile(long bytes) {
    return new Target(generation, ipus, tilesPerIpu, bytes);
  }

  /** Returns the generation's name, such as {@code Mk2}. */
  public String name() {
    return generation.name;
  }

  /** Returns the number of IPUs: 1, unless {@link #withIpus} has set it. */
  public int ipus() {
    return ipus;
  }

  /** Returns the number of tiles on each IPU. */
  public int tilesPerIpu() {
    return tilesPerIpu;
  }

  /** Returns the tiles of all IPUs, which are numbered one IPU after another. */
  public int tileCount() {
    return ipus * tilesPerIpu;
  }

  /** Returns the size of each tile's memory, for code and data together. */
  public long bytesPerTile() {
    return bytesPerTile;
  }

  /** Returns a tile's cycles in a second. */
  public double clockHertz() {
    return generation.clockHertz;
  }

  /** Returns how many elements one instruction works on: 2 floats, or 4 halves. */
  public int vectorWidth(DataType type) {
    return VECTOR_BYTES / type.byteSize();
  }

  /** Returns the multiply-adds that a tile's matrix unit does in a cycle. */
  public int macsPerCycle(DataType type) {
    return type.byteSize() <= 2 ? generation.halfMacsPerCycle : generation.halfMacsPerCycle / 4;
  }

  @Override
  public String toString() {
    return "%s, %d × %d tiles of %d bytes".formatted(name(), ipus, tilesPerIpu, bytesPerTile);
  }
}
