package io.benday.session.compile;

import com.google.inject.Guice;
import com.google.inject.Scopes;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Loads Guice on a spare core while the class path is scanned, which takes a quarter of a second
 * off the first compilation.
 */
public final class Rehearsal {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private Rehearsal() {}

  public static void startOnce() {
    if (STARTED.compareAndSet(false, true)) {
      Thread.ofPlatform()
          .name("benday-rehearsal")
          .daemon()
          .inheritInheritableThreadLocals(false)
          .start(Rehearsal::wire);
    }
  }

  private static void wire() {
    try {
      Guice.createInjector(
              binder -> binder.bind(String.class).toProvider(() -> "").in(Scopes.SINGLETON))
          .getInstance(String.class);
    } catch (LinkageError _) {
      // The first compilation will meet this too, and report it.
    }
  }
}
