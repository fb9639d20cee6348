package io.benday.error;

import org.jspecify.annotations.Nullable;

/** The model is damaged, or breaks the rules of ONNX or of one of its ops. */
public final class InvalidModelException extends BendayException {
  private static final long serialVersionUID = 1L;

  /**
   * Takes a message that says which rule is broken. From within an op, it need not name the node.
   */
  public InvalidModelException(String message) {
    super(message, null);
  }

  /**
   * Also takes the error behind it, and blames the {@linkplain #bundle bundle} that that one
   * blames.
   */
  public InvalidModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public InvalidModelException at(String place) {
    return new InvalidModelException(messageAt(place), this);
  }
}
