package io.benday.error;

import org.jspecify.annotations.Nullable;

/** The base of every error that Benday reports. The message names the cause and the mend. */
public abstract class BendayException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BendayException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Returns an error of the same type, whose message starts with a file's or a node's name. */
  public abstract BendayException at(String place);

  final String messageAt(String place) {
    return place + ": " + getMessage();
  }
}
