package io.benday.devices.cpu.plan;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that help a run. They spin briefly between jobs, since the next node comes within
 * microseconds and waking a thread takes tens; then they park; and after a while they end, so that
 * a session which is never closed keeps no thread.
 *
 * <p>The caller always works too, and never waits for a helper to arrive. While one run has the
 * helpers, any other does its jobs alone.
 */
final class Workers {
  /** Does one task on the thread of that number, 0 being the caller. */
  interface Body {
    void run(int task, int thread);
  }

  private static final long SPIN_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

  /**
   * After spinning, a thread yields until then, and only then parks. On a busy host, a virtual core
   * that goes idle takes milliseconds to come back, and makes the other thread park in its turn.
   */
  private static final long YIELD_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private static final long RETIRE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Helper[] helpers;
  private final AtomicReference<@Nullable Job> current = new AtomicReference<>();
  private volatile boolean closed;

  Workers(int threads) {
    helpers = new Helper[threads - 1];
    Arrays.setAll(helpers, index -> new Helper(index + 1));
  }

  int threads() {
    return helpers.length + 1;
  }

  void run(int count, Body body) {
    Job job =
        count > 1 && helpers.length > 0 && !closed
            ? new Job(count, Math.min(count, threads()), body)
            : null;
    if (job == null || !current.compareAndSet(null, job)) {
      for (int task = 0; task < count; task++) {
        body.run(task, 0);
      }
      return;
    }
    try {
      for (int index = 0; index < Math.min(helpers.length, count - 1); index++) {
        helpers[index].wake();
      }
    } finally {
      job.work(0);
      job.awaitFinish();
      current.set(null);
    }
    job.rethrow();
  }

  /**
   * Waits for a moment without parking, or returns false if the wait has been too long for that.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on the yield but speed.
  private static boolean waitAwake(long nanosSoFar) {
    if (nanosSoFar < SPIN_NANOS) {
      Thread.onSpinWait();
    } else if (nanosSoFar < YIELD_NANOS) {
      Thread.yield();
    }
    return nanosSoFar < YIELD_NANOS;
  }

  void close() {
    closed = true;
    for (Helper helper : helpers) {
      LockSupport.unpark(helper.thread);
    }
  }

  /**
   * Tasks are dealt in one stretch to each thread, which then helps with the others' stretches.
   * Successive nodes thus give a thread the same rows, which are still in its own cache.
   */
  private static final class Job {
    /** Keeps each stretch's counter on a cache line of its own. */
    private static final int SPACING = 16;

    private final int count;
    private final int stretches;
    private final Body body;
    private final AtomicIntegerArray claimed;
    private final AtomicInteger finished = new AtomicInteger();
    private volatile boolean allClaimed;
    private volatile @Nullable Throwable failure;

    Job(int count, int stretches, Body body) {
      this.count = count;
      this.stretches = stretches;
      this.body = body;
      this.claimed = new AtomicIntegerArray((stretches - 1) * SPACING + 1);
    }

    boolean hasWork() {
      return !allClaimed;
    }

    void work(int thread) {
      int done = 0;
      for (int turn = 0; turn < stretches && !allClaimed; turn++) {
        int stretch = (thread + turn) % stretches;
        int first = start(stretch);
        int end = start(stretch + 1);
        for (int task = first + claimed.getAndIncrement(stretch * SPACING);
            task < end;
            task = first + claimed.getAndIncrement(stretch * SPACING)) {
          try {
            body.run(task, thread);
          } catch (Throwable e) {
            failure = e;
          }
          done++;
        }
      }
      allClaimed = true;
      finished.addAndGet(done);
    }

    private int start(int stretch) {
      return (int) ((long) count * stretch / stretches);
    }

    void awaitFinish() {
      for (long start = System.nanoTime(); finished.get() < count; ) {
        if (!waitAwake(System.nanoTime() - start)) {
          LockSupport.parkNanos(1);
        }
      }
    }

    void rethrow() {
      switch (failure) {
        case RuntimeException e -> throw e;
        case Error e -> throw e;
        case Throwable checked -> throw new UndeclaredThrowableException(checked);
        case null -> {}
      }
    }
  }

  private final class Helper implements Runnable {
    private final int number;
    private volatile @Nullable Thread thread;
    private volatile boolean parked;

    Helper(int number) {
      this.number = number;
    }

    void wake() {
      if (thread == null) {
        Thread fresh =
            Thread.ofPlatform()
                .name("benday-cpu-" + number)
                .daemon()
                .inheritInheritableThreadLocals(false)
                .unstarted(this);
        fresh.setContextClassLoader(null);
        thread = fresh;
        fresh.start();
      } else if (parked) {
        LockSupport.unpark(thread);
      }
    }

    @Override
    public void run() {
      long idleSince = System.nanoTime();
      for (long idle = 0; idle < RETIRE_NANOS && !closed; idle = System.nanoTime() - idleSince) {
        if (help()) {
          idleSince = System.nanoTime();
        } else if (!waitAwake(idle)) {
          parked = true;
          if (!help()) {
            Thread.interrupted(); // A stray interrupt would make parking return at once.
            LockSupport.parkNanos(RETIRE_NANOS - idle);
          }
          parked = false;
          idleSince = current.get() == null ? idleSince : System.nanoTime();
        }
      }
      thread = null;
    }

    /** A method of its own, so that no frame of a parked thread refers to a plug-in's job. */
    private boolean help() {
      Job job = current.get();
      if (job == null || !job.hasWork()) {
        return false;
      }
      job.work(number);
      return true;
    }
  }
}
