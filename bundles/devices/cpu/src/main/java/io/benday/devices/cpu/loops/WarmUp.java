package io.benday.devices.cpu.loops;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The thread that calls {@linkplain Tiered new loops} until C2 has compiled them. That shows when a
 * loop stops allocating, as only compiled code keeps vectors in registers. It ends when none is
 * left.
 */
public final class WarmUp {
  private static final int CALLS_IN_A_ROUND = 8;

  /** With the idle calls between them, these are enough for C2. Later rounds mostly wait. */
  private static final int EAGER_CALLS = 256;

  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

  /** Where the JVM does not count allocations, a loop is taken to be compiled by then. */
  private static final int CALLS_WITHOUT_EVIDENCE = 5_000;

  private static final Deque<Trial> TRIALS = new ArrayDeque<>();
  private static boolean running;

  private WarmUp() {}

  /** Starts on the tile that nearly every model needs, while the first one is still compiled. */
  public static void start() {
    if (Simd.usesVectors()) {
      Simd.TILES.warmUp();
    }
  }

  static synchronized void add(Tiered<?> loop) {
    TRIALS.add(new Trial(loop));
    if (!running) {
      Thread thread =
          Thread.ofPlatform()
              .name("benday-warm-up")
              .daemon()
              .inheritInheritableThreadLocals(false)
              .unstarted(WarmUp::work);
      thread.setContextClassLoader(null);
      thread.start();
      running = true;
    }
  }

  private static synchronized @Nullable Trial next(@Nullable Trial unfinished) {
    if (unfinished != null) {
      TRIALS.add(unfinished);
    }
    Trial next = TRIALS.poll();
    running = next != null;
    return next;
  }

  private static void work() {
    LongSupplier allocated = allocationCounter();
    for (Trial trial = next(null); trial != null; ) {
      boolean over;
      try {
        over = trial.runRound(allocated);
      } catch (LinkageError | OutOfMemoryError | RuntimeException _) {
        // Most likely the bundle has left the framework, or memory is short. The stand-in serves.
        over = true;
      }
      trial = next(over ? null : trial);
    }
  }

  private static final class Trial {
    private final Tiered<?> loop;
    private final long began = System.nanoTime();
    private int calls;

    Trial(Tiered<?> loop) {
      this.loop = loop;
    }

    /** Returns whether the trial is over. */
    boolean runRound(LongSupplier allocated) {
      long start = System.nanoTime();
      long before = allocated.getAsLong();
      loop.exercise(calls, CALLS_IN_A_ROUND);
      calls += CALLS_IN_A_ROUND;
      // A single vector on the heap takes more than a byte for each call.
      if (before < 0
          ? calls > CALLS_WITHOUT_EVIDENCE
          : allocated.getAsLong() - before < 8 * CALLS_IN_A_ROUND) {
        loop.release();
        return true;
      }
      if (start - began > PATIENCE_NANOS) {
        loop.giveUp();
        return true;
      }
      if (calls > EAGER_CALLS) {
        // Leaves most of the core to the compiler.
        LockSupport.parkNanos(Math.clamp(3 * (System.nanoTime() - start), 200_000, 20_000_000));
      }
      return false;
    }
  }

  /**
   * Returns a counter of what this thread has allocated, which gives -1 if the JVM does not say.
   */
  private static LongSupplier allocationCounter() {
    try {
      if (ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
          && threads.isThreadAllocatedMemorySupported()) {
        return threads::getCurrentThreadAllocatedBytes;
      }
    } catch (LinkageError _) {
      // A trimmed JDK may lack the management modules.
    }
    return () -> -1;
  }
}
