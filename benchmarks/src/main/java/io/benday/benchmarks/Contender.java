package io.benday.benchmarks;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** One side of a comparison, ready to make the same call again and again. */
interface Contender extends AutoCloseable {
  /** Makes the call once, and returns the nanoseconds that it took. */
  long timedCall();

  @Override
  void close();

  static Contender of(Runnable call, Runnable closing) {
    return new Contender() {
      @Override
      public long timedCall() {
        long start = System.nanoTime();
        call.run();
        return System.nanoTime() - start;
      }

      @Override
      public void close() {
        closing.run();
      }
    };
  }

  /** Returns the median milliseconds of at least three calls, made for that long. */
  default double medianMillis(Duration time) {
    DoubleStream.Builder millis = DoubleStream.builder();
    long end = System.nanoTime() + time.toNanos();
    for (int calls = 0; calls < 3 || System.nanoTime() - end < 0; calls++) {
      millis.add(timedCall() / 1e6);
    }
    return median(millis.build().toArray());
  }

  /** Calls until the JIT has had next to nothing to compile for two seconds. */
  default void warmUp() {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    for (int second = 0, calm = 0; calm < 2 && second < 40; second++) {
      long before = jit.getTotalCompilationTime();
      double _ = medianMillis(Duration.ofSeconds(1));
      calm = jit.getTotalCompilationTime() - before < 50 ? calm + 1 : 0;
    }
  }

  static double median(double... values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
