package io.benday.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The base of every error that Benday reports. The message names the cause and the mend. */
@ProviderType
public abstract class BendayException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private @Nullable String bundle;

  BendayException(String message, @Nullable Throwable cause) {
    super(message, cause);
    bundle = cause instanceof BendayException typed ? typed.bundle : null;
  }

  /** Returns the symbolic name of the bundle that the message blames, if it blames one. */
  public final Optional<String> bundle() {
    return Optional.ofNullable(bundle);
  }

  /**
   * Notes the bundle that the message blames, and returns this error. The runtime calls it as an
   * error leaves a plug-in, which need not.
   */
  public final BendayException blaming(String symbolicName) {
    bundle = symbolicName;
    return this;
  }

  /** Returns an error of the same type, whose message starts with a file's or a node's name. */
  public abstract BendayException at(String place);

  final String messageAt(String place) {
    return place + ": " + getMessage();
  }
}
