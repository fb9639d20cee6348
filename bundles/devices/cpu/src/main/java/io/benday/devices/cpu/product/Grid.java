package io.benday.devices.cpu.product;

import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Tiles;

/**
 * How each product of a batch is cut into tasks.
 *
 * @param shared whether the work is enough to repay handing some to other threads
 */
record Grid(int down, int across, boolean shared) {
  /** A batch of products, with a rough model of their time in cycles. */
  record Work(
      int batches, int rows, int depth, int columns, boolean leftInPlace, boolean rightPacked) {
    private static final double MULTIPLIES_PER_CYCLE = 2.0 * Simd.TILES.lanes();

    // What a task pays for each float of its operands.
    private static final double READ_IN_PLACE = 0.05;
    private static final double READ_PANELS = 0.25;
    private static final double COPY = 0.5;

    /** As in a weight's gradient, whose factors come from beyond the core's own caches. */
    private static final double COPY_BOTH = 2;

    private static final double START_A_TASK = 300;
    private static final double SHARE_A_JOB = 3000;

    /** Threads never keep step, so the others wait for about this much of the last task. */
    private static final double STRAGGLING = 0.15;

    private static final int MAX_TASKS_PER_THREAD = 16;

    Grid quickestOn(int threads) {
      Grid best = new Grid(1, 1, false);
      double least = batches * taskCycles(1, 1);
      int most = threads == 1 ? 0 : Math.ceilDiv(MAX_TASKS_PER_THREAD * threads, batches);
      for (int down = 1; down <= Math.min(most, Math.ceilDiv(rows, Tiles.MAX_ROWS)); down++) {
        int widest = Math.min(most / down, Math.ceilDiv(columns, Panels.WIDTH));
        for (int across = 1; across <= widest; across++) {
          long turns = Math.ceilDiv((long) batches * down * across, threads);
          double cycles = SHARE_A_JOB + (turns + STRAGGLING) * taskCycles(down, across);
          if (cycles < least) {
            least = cycles;
            best = new Grid(down, across, true);
          }
        }
      }
      return best;
    }

    private double taskCycles(int down, int across) {
      double height = largestPart(rows, down, Tiles.MAX_ROWS);
      double width = largestPart(columns, across, Panels.WIDTH);
      double copy = leftInPlace || rightPacked ? COPY : COPY_BOTH;
      double reading =
          height * (leftInPlace ? READ_IN_PLACE : copy)
              + width * (rightPacked ? READ_PANELS : copy);
      return START_A_TASK + depth * (height * width / MULTIPLIES_PER_CYCLE + reading);
    }

    private static int largestPart(int length, int parts, int tile) {
      return Math.min(length, Math.ceilDiv(Math.ceilDiv(length, tile), parts) * tile);
    }
  }
}
