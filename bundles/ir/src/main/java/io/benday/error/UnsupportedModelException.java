package io.benday.error;

import org.jspecify.annotations.Nullable;

/** The model may be valid, but needs something that no installed bundle provides. */
public final class UnsupportedModelException extends BendayException {
  private static final long serialVersionUID = 1L;

  public UnsupportedModelException(String message) {
    super(message, null);
  }

  public UnsupportedModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public UnsupportedModelException at(String place) {
    return new UnsupportedModelException(messageAt(place), this);
  }
}
