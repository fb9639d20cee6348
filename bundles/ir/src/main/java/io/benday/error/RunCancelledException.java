package io.benday.error;

import org.jspecify.annotations.Nullable;

/** A run was interrupted, passed its deadline, or had its session closed. */
public final class RunCancelledException extends BendayException {
  private static final long serialVersionUID = 1L;

  public RunCancelledException(String message) {
    super(message, null);
  }

  public RunCancelledException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public RunCancelledException at(String place) {
    return new RunCancelledException(messageAt(place), this);
  }
}
