package io.benday.launcher;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A host could not start. The message is written for the user. */
final class LaunchException extends RuntimeException {
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  private static final long serialVersionUID = 1L;

  private final int status;

  private LaunchException(int status, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
  }

  static LaunchException badPlugin(Path jar, String why, @Nullable Throwable cause) {
    return new LaunchException(BAD_INPUT, "plug-in " + jar + ": " + why, cause);
  }

  static LaunchException cannotStart(String why, @Nullable Throwable cause) {
    return new LaunchException(FAILED, "Benday cannot start: " + why, cause);
  }

  /** Returns the exit status. */
  int status() {
    return status;
  }
}
