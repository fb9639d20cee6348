package io.benday.devices.cpu.loops;

import io.benday.cpu.Span;

/**
 * Gets the hot loops compiled while the first model still is. Vector code is a hundred times slower
 * until C2 has compiled it, and short calls earn that much sooner than a real run's long ones.
 */
public final class WarmUp {
  /** Above C2's threshold of 5,000 calls, with room for what its queue adds. */
  private static final int CALLS = 8_000;

  private static final int DEPTH = 4;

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
      float[] data = new float[Tiles.BLOCK_ROWS * Tiles.ROW_STRIDE];
      int columns = Simd.TILES.columns();
      for (int call = 0; call < CALLS; call++) {
        Simd.TILES.multiply(DEPTH, data, Tiles.ROW_STRIDE, data, 0);
      }
      TileEnd end = new TileEnd(new Span(data, 0), columns, null, null, 0, 1);
      for (int call = 0; call < CALLS; call++) {
        Simd.TILES.finish(data, 0, columns, end, 0, Tiles.ROWS, 0, columns);
      }
    }
  }
}
