package io.benday.cli.profile;

import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** The times of repeated calls, in nanoseconds. */
final class Timings {
  /** Beyond this many samples a random share is kept, so that a quick call cannot fill the heap. */
  private static final int MOST_SAMPLES = 1 << 22;

  private final long[] sorted;
  private final long calls;
  private final long total;

  private Timings(long[] sorted, long calls, long total) {
    this.sorted = sorted;
    this.calls = calls;
    this.total = total;
  }

  /** Repeats a call, which returns its own time, until the period and the count are both met. */
  static Timings collect(LongSupplier timedCall, Duration period, int leastCalls) {
    SplittableRandom random = new SplittableRandom(0);
    long[] samples = new long[64];
    long limit = period.toNanos();
    long calls = 0;
    long total = 0;
    for (; calls < leastCalls || total < limit; calls++) {
      long time = timedCall.getAsLong();
      total += Math.max(time, 1);
      if (calls == samples.length && calls < MOST_SAMPLES) {
        samples = Arrays.copyOf(samples, 2 * samples.length);
      }
      long slot = calls < samples.length ? calls : random.nextLong(calls + 1);
      if (slot < samples.length) {
        samples[(int) slot] = time;
      }
    }
    long[] kept = Arrays.copyOf(samples, (int) Math.min(calls, samples.length));
    Arrays.sort(kept);
    return new Timings(kept, calls, total);
  }

  long calls() {
    return calls;
  }

  long total() {
    return total;
  }

  long median() {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** Returns the least time that this share of the calls does not exceed. */
  long percentile(int percent) {
    return sorted[(int) Math.max(0, Math.ceilDiv((long) percent * sorted.length, 100) - 1)];
  }
}
