package io.benday.devices.cpu.loops;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A loop that is written as bytecode once it is in demand, and handed out once C2 has compiled it.
 *
 * <p>Until then, vector code is a hundred times slower than plain Java. So callers have a stand-in
 * that gives the same bits, and the {@link WarmUp} thread earns the compilation on a little data.
 */
final class Tiered<T> {
  /** Makes one short call. Lengths must vary with the turn, so that C2 sees every path taken. */
  interface Exercise<T> {
    void run(T loop, int turn);
  }

  /** Hands loops out cold, so that tests reach them. */
  private static final boolean AT_ONCE = Boolean.getBoolean("benday.cpu.coldLoops");

  /** A few milliseconds of a stand-in's work, in arithmetic operations. */
  private static final long WORTH_COMPILING = 4_000_000;

  /**
   * Compiling takes as long as about 25 times that work. With less, a loop waits this long, so that
   * a program's first answer does not share the cores with the compiler.
   */
  private static final long DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(700);

  private static final int URGENT = 25;

  /** C2 takes a method after 5,000 calls. Most can be idle ones, which cost nothing when cold. */
  private static final int IDLE_CALLS = 31;

  private final Supplier<T> writer;
  private final Exercise<T> exercise;
  private final AtomicBoolean warming = new AtomicBoolean();
  private @Nullable T written;
  private volatile @Nullable T ready;

  /** Threads may lose each other's counts, which only delays the start. */
  private long demand;

  private long wantedSince;

  private volatile long enough = WORTH_COMPILING;

  Tiered(Supplier<T> writer, Exercise<T> exercise) {
    this.writer = writer;
    this.exercise = exercise;
  }

  /** Returns the loop if it is ready. If not, notes the work that the stand-in will do. */
  @Nullable T find(long operations) {
    T loop = ready;
    if (loop != null || !Simd.usesVectors()) {
      return loop;
    }
    if (AT_ONCE) {
      return written();
    }
    long before = demand;
    demand = before + operations;
    if (before < enough && demand >= enough) {
      wantedSince = System.nanoTime();
    }
    if (demand >= URGENT * enough
        || (demand >= enough && System.nanoTime() - wantedSince > DELAY_NANOS)) {
      warmUp();
    }
    return null;
  }

  void warmUp() {
    if (!warming.get() && warming.compareAndSet(false, true)) {
      WarmUp.add(this);
    }
  }

  synchronized T written() {
    if (written == null) {
      written = writer.get();
    }
    return written;
  }

  void exercise(int firstTurn, int turns) {
    T loop = written();
    for (int turn = firstTurn; turn < firstTurn + turns; turn++) {
      exercise.run(loop, turn);
      for (int call = 0; call < IDLE_CALLS; call++) {
        ((Runnable) loop).run();
      }
    }
  }

  void release() {
    ready = written();
  }

  /** The compiler may only have been busy, so it is tried again, but ever more rarely. */
  void giveUp() {
    enough = 4 * Math.max(demand, WORTH_COMPILING);
    warming.set(false);
  }
}
