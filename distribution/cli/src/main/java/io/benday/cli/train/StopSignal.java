package io.benday.cli.train;

import java.util.concurrent.Semaphore;

/**
 * Turns Ctrl-C and SIGTERM into a request to stop. The JVM then waits until this is closed, and
 * exits with the signal's usual status.
 */
final class StopSignal implements AutoCloseable {
  private final Semaphore closed = new Semaphore(0);
  private final Thread hook = new Thread(this::request, "benday-stop");
  private volatile boolean requested;

  StopSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void request() {
    requested = true;
    closed.acquireUninterruptibly();
  }

  boolean isRequested() {
    return requested;
  }

  @Override
  public void close() {
    closed.release();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The JVM is shutting down, and the hook has just been let go.
    }
  }
}
