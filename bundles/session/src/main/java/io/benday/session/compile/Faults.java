package io.benday.session.compile;

import io.benday.error.BendayException;
import io.benday.error.RunFailedException;

/** Gives a type, and a culprit, to what plug-ins throw. */
final class Faults {
  private Faults() {}

  static BendayException blame(String culprit, Throwable thrown) {
    return thrown instanceof BendayException typed
        ? typed
        : new RunFailedException(culprit + " failed with " + thrown, thrown);
  }
}
