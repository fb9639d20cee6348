package io.benday.error;

import org.jspecify.annotations.Nullable;

/** What the caller gave cannot be used: an input, a data file, a path or an option. */
public final class InvalidInputException extends BendayException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that says what cannot be used, and what to give instead. */
  public InvalidInputException(String message) {
    super(message, null);
  }

  /**
   * Also takes the error behind it, and blames the {@linkplain #bundle bundle} that that one
   * blames.
   */
  public InvalidInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public InvalidInputException at(String place) {
    return new InvalidInputException(messageAt(place), this);
  }
}
