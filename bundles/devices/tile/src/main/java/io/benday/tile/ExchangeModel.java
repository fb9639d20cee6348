package io.benday.tile;

/** Estimates the cycles that moving data takes. Planners ask it what the engine will charge. */
public final class ExchangeModel {
  /** All tiles of an IPU wait for each other before each step. */
  public static final long SYNC_CYCLES = 150;

  /** With the sync, this gives the 133 ns measured between two idle tiles of a GC2. */
  private static final long LATENCY_CYCLES = 63;

  private static final long BYTES_PER_CYCLE = 4;
  private static final long LOCAL_BYTES_PER_CYCLE = 8;
  private static final double HOP_SECONDS = 15e-9;
  private static final double LINK_BYTES_PER_SECOND = 0.85 * 128 * (1L << 30) / Byte.SIZE;
  private static final double HOST_LATENCY_SECONDS = 8.81e-6;
  private static final double HOST_BYTES_PER_SECOND = 6e9;

  private ExchangeModel() {}

  /** Returns the cycles of an exchange in which no tile sends or receives more than that. */
  public static long exchangeCycles(long bytes) {
    return bytes == 0 ? 0 : LATENCY_CYCLES + Math.ceilDiv(bytes, BYTES_PER_CYCLE);
  }

  /** Returns the cycles in which a tile copies within its own memory. */
  public static long localCopyCycles(long bytes) {
    return Math.ceilDiv(bytes, LOCAL_BYTES_PER_CYCLE);
  }

  static long syncCyclesBetweenIpus(Target target) {
    int hops = 1 + target.ipus() / 4;
    return SYNC_CYCLES + cycles(target, 2 * HOP_SECONDS * hops);
  }

  static long linkCycles(Target target, long bytes) {
    return cycles(target, bytes / LINK_BYTES_PER_SECOND);
  }

  static long hostCycles(Target target, long bytes) {
    return cycles(target, HOST_LATENCY_SECONDS + bytes / HOST_BYTES_PER_SECOND);
  }

  private static long cycles(Target target, double seconds) {
    return (long) Math.ceil(seconds * target.clockHertz());
  }
}
