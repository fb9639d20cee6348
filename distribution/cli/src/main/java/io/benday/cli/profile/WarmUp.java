package io.benday.cli.profile;

import io.benday.cli.terminal.Units;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Repeats a call until the JIT compiler has done its work: until the medians of successive windows
 * stop falling, and the compiler is all but idle.
 *
 * @param nanos the time that it took
 * @param settled false if times were still falling when it gave up
 */
record WarmUp(long nanos, boolean settled) {
  static final String UNSETTLED =
      "times had not settled when warming up ended; --warm-up allows it longer";

  private static final Duration WINDOW = Duration.ofMillis(500);
  private static final int LEAST_CALLS_IN_WINDOW = 2;

  /** Times stay level while a hot method waits in the compiler's queue, so one is too few. */
  private static final int LEVEL_WINDOWS = 3;

  /** A median counts as lower if it is under this share of the best so far. */
  private static final double FALL = 0.97;

  /** A compiler that works for more than this share of a window takes a core from the call. */
  private static final double BUSY = 0.1;

  static WarmUp of(LongSupplier timedCall, Duration limit) {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    boolean reports = jit != null && jit.isCompilationTimeMonitoringSupported();
    return of(timedCall, limit, () -> reports ? jit.getTotalCompilationTime() : 0);
  }

  static WarmUp of(LongSupplier timedCall, Duration limit, LongSupplier compilerMillis) {
    long best = Long.MAX_VALUE;
    long spent = 0;
    int level = 0;
    while (level < LEVEL_WINDOWS && spent < limit.toNanos()) {
      long compiled = compilerMillis.getAsLong();
      Timings window = Timings.collect(timedCall, WINDOW, LEAST_CALLS_IN_WINDOW);
      spent += window.total();
      boolean busy = compilerMillis.getAsLong() - compiled > BUSY * Units.millis(window.total());
      level = busy || window.median() < FALL * best ? 0 : level + 1;
      best = Math.min(best, window.median());
    }
    return new WarmUp(spent, level > 0);
  }
}
