package io.benday.devices.cpu.plan;

import java.util.Arrays;

/** The memory that one run at a time works in. It grows to fit the session's largest plan. */
final class Workspace {
  private static final float[] EMPTY = {};

  private final float[][] taskScratch;
  private float[] arena = EMPTY;

  Workspace(int threads) {
    taskScratch = new float[threads][];
    Arrays.fill(taskScratch, EMPTY);
  }

  float[] arena(int floats) {
    if (arena.length < floats) {
      arena = EMPTY; // The old one may have to be collected to make room.
      arena = new float[floats];
    }
    return arena;
  }

  float[] taskScratch(int thread, int floats) {
    if (taskScratch[thread].length < floats) {
      taskScratch[thread] = new float[floats];
    }
    return taskScratch[thread];
  }
}
