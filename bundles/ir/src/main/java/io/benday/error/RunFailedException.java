package io.benday.error;

import org.jspecify.annotations.Nullable;

/** Compiling or running failed through no fault in the model or its inputs. */
public final class RunFailedException extends BendayException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that says what failed, and what may help. */
  public RunFailedException(String message) {
    super(message, null);
  }

  /**
   * Also takes the error behind it, and blames the {@linkplain #bundle bundle} that that one
   * blames.
   */
  public RunFailedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public RunFailedException at(String place) {
    return new RunFailedException(messageAt(place), this);
  }
}
