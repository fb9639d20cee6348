package io.benday.cli;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Repeats a call until the JIT compiler has done its work: until the medians of successive windows
 * stop falling.
 *
 * @param nanos the time that it took
 * @param settled false if times were still falling when it gave up
 */
record WarmUp(long nanos, boolean settled) {
  private static final Duration WINDOW = Duration.ofMillis(500);
  private static final int LEAST_CALLS_IN_WINDOW = 2;

  /** Times stay level while a hot method waits in the compiler's queue, so one is too few. */
  private static final int LEVEL_WINDOWS = 4;

  /** A median counts as lower if it is under this share of the best so far. */
  private static final double FALL = 0.97;

  static WarmUp of(LongSupplier timedCall, Duration limit) {
    double best = Double.POSITIVE_INFINITY;
    long spent = 0;
    int level = 0;
    while (level < LEVEL_WINDOWS && spent < limit.toNanos()) {
      Timings window = Timings.collect(timedCall, WINDOW, LEAST_CALLS_IN_WINDOW);
      spent += window.total();
      level = window.median() < FALL * best ? 0 : level + 1;
      best = Math.min(best, window.median());
    }
    return new WarmUp(spent, level > 0);
  }
}
