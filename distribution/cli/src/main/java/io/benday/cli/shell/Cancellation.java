package io.benday.cli.shell;

import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Turns Ctrl-C into an interrupt of the command that is running, and never of the next one. */
final class Cancellation {
  private @Nullable Thread running;

  synchronized void request() {
    if (running != null) {
      running.interrupt();
    }
  }

  int allowDuring(IntSupplier command) {
    synchronized (this) {
      running = Thread.currentThread();
    }
    try {
      return command.getAsInt();
    } finally {
      synchronized (this) {
        running = null;
        Thread.interrupted();
      }
    }
  }
}
