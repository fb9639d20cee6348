package io.benday.launcher;

import org.jspecify.annotations.Nullable;

/** A host could not start. The message is written for the user. */
final class LaunchException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private LaunchException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static LaunchException cannotStart(String why, @Nullable Throwable cause) {
    return new LaunchException("Benday cannot start: " + why, cause);
  }
}
