package io.benday.error;

import org.jspecify.annotations.Nullable;

/** A run was interrupted, passed its deadline, or had its session closed. */
public final class RunCancelledException extends BendayException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that says what stopped the run. */
  public RunCancelledException(String message) {
    super(message, null);
  }

  /**
   * Also takes the error behind it, and blames the {@linkplain #bundle bundle} that that one
   * blames.
   */
  public RunCancelledException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public RunCancelledException at(String place) {
    return new RunCancelledException(messageAt(place), this);
  }
}
