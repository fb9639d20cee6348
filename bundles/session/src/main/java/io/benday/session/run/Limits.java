package io.benday.session.run;

import io.benday.error.RunCancelledException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Throws when a call must stop: its session is closed, its thread interrupted or its time up. */
final class Limits implements Runnable {
  private final DeviceKeeper keeper;
  private final @Nullable Duration deadline;
  private final long startNanos;
  private final long allowedNanos;

  Limits(DeviceKeeper keeper, @Nullable Duration deadline) {
    this.keeper = keeper;
    this.deadline = deadline;
    this.startNanos = deadline == null ? 0 : System.nanoTime();
    this.allowedNanos = deadline == null ? 0 : TimeUnit.NANOSECONDS.convert(deadline);
  }

  @Override
  public void run() {
    keeper.requireOpen();
    if (Thread.currentThread().isInterrupted()) {
      throw new RunCancelledException("the run was interrupted");
    }
    if (deadline != null && System.nanoTime() - startNanos >= allowedNanos) {
      throw new RunCancelledException(
          "the run passed its deadline of " + TimeUnit.MILLISECONDS.convert(deadline) + " ms");
    }
  }
}
