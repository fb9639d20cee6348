package io.benday.devices.cpu.loops;

import io.benday.cpu.Frame;

/** Shares a loop over independent items among threads, where it is long enough to pay. */
public final class Chunks {
  /** Does items {@code [from, to)}. */
  public interface Body {
    void run(int from, int to, float[] scratch);
  }

  /** A few microseconds of a simple loop, against well under one for handing a task over. */
  private static final long FLOATS_PER_TASK = 16 * 1024;

  /** Enough for many threads to balance their loads. */
  private static final int MAX_TASKS = 256;

  private Chunks() {}

  /** Cuts by sizes alone, so the pieces are the same however many threads there are. */
  public static void run(Frame frame, int items, long floatsPerItem, Body body) {
    int least = (int) Math.min(items, Math.ceilDiv(FLOATS_PER_TASK, floatsPerItem));
    int perTask = Math.max(least, Math.ceilDiv(items, MAX_TASKS));
    frame.parallel(
        Math.ceilDiv(items, perTask),
        (task, scratch) -> {
          int from = task * perTask;
          body.run(from, from + Math.min(perTask, items - from), scratch);
        });
  }
}
