package io.benday.error;

import org.jspecify.annotations.Nullable;

/** What the caller gave cannot be used: an input, a data file, a path or an option. */
public final class InvalidInputException extends BendayException {
  private static final long serialVersionUID = 1L;

  public InvalidInputException(String message) {
    super(message, null);
  }

  public InvalidInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public InvalidInputException at(String place) {
    return new InvalidInputException(messageAt(place), this);
  }
}
