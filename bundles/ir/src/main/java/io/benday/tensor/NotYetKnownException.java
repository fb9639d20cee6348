package io.benday.tensor;

/**
 * Says that a type, a dimension or a value was asked for which is known only when the graph runs.
 *
 * <p>Plug-ins let it pass, and so need no code for unknown shapes: type inference makes the node
 * dynamic, and a pattern, a folding or a decomposition is left for later.
 */
public final class NotYetKnownException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * Makes one without a stack trace.
   *
   * @param what starts the message, as in {@code a dimension}
   */
  public NotYetKnownException(String what) {
    // No stack trace: this is thrown for most nodes of a graph whose inputs have open dimensions.
    super(what + " is not known before the graph runs", null, false, false);
  }
}
