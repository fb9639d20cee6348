package io.benday.devices.cpu.loops;


/**
 * Gets the hot loops compiled while the first model still is. Vector code is a hundred times slower
 * until C2 has compiled it, and short calls earn that much sooner than a real run's long ones.
 */
public final class WarmUp {
  /** Above C2's threshold of 5,000 calls, with room for what its queue adds. */
  private static final int CALLS = 2_000;

  private static final int DEPTH = 16;

  static {
    // Asked on the caller's thread, as it may log, and SLF4J complains if two threads start it.
    if (Simd.usesVectors()) {
      Thread thread =
          Thread.ofPlatform()
              .name("benday-warm-up")
              .daemon()
              .inheritInheritableThreadLocals(false)
              .unstarted(Loops::run);
      thread.setContextClassLoader(null);
      thread.start();
    }
  }

  private WarmUp() {}

  /** Starts it in the background, the first time that this is called. */
  public static void start() {}

  private static final class Loops {
    static void run() {
      try {
        callTiles();
      } catch (NoClassDefFoundError _) {
        // The bundle has left the framework meanwhile, so there is nothing to warm up.
      }
    }

    private static void callTiles() {
      Tiles tiles = Simd.TILES;
      int columns = tiles.columns();
      int vectors = columns / tiles.lanes();
      float[] operands = new float[DEPTH * columns];
      TileEnd end = TileEnd.bare(new float[Tiles.MAX_ROWS * columns], columns);
      Tile tile = tiles.get(tiles.height(vectors, Tiles.MAX_ROWS), vectors, false);
      for (int call = 0; call < CALLS; call++) {
        tile.multiply(DEPTH, operands, 0, DEPTH, operands, 0, end, 0, 0);
      }
    }
  }
}
