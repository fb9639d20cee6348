package io.benday.error;

import org.jspecify.annotations.Nullable;

/** The model is damaged, or breaks the rules of ONNX or of one of its ops. */
public final class InvalidModelException extends BendayException {
  private static final long serialVersionUID = 1L;

  public InvalidModelException(String message) {
    super(message, null);
  }

  public InvalidModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public InvalidModelException at(String place) {
    return new InvalidModelException(messageAt(place), this);
  }
}
