package io.benday.error;

import org.jspecify.annotations.Nullable;

/** The model may be valid, but needs something that no installed bundle provides. */
public final class UnsupportedModelException extends BendayException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that says what is lacking. From within an op, it need not name the node. */
  public UnsupportedModelException(String message) {
    super(message, null);
  }

  /**
   * Also takes the error behind it, and blames the {@linkplain #bundle bundle} that that one
   * blames.
   */
  public UnsupportedModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public UnsupportedModelException at(String place) {
    return new UnsupportedModelException(messageAt(place), this);
  }
}
