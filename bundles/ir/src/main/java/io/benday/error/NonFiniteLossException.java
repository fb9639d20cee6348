package io.benday.error;

/** A training step was given up, with nothing changed, because its loss was NaN or infinite. */
public final class NonFiniteLossException extends BendayException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that says what the loss was. */
  public NonFiniteLossException(String message) {
    super(message, null);
  }

  /** No one node is at fault, so this keeps its message. */
  @Override
  public NonFiniteLossException at(String place) {
    return this;
  }
}
