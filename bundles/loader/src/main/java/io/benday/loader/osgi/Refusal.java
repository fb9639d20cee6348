package io.benday.loader.osgi;

import io.benday.error.InvalidInputException;
import io.benday.plugin.Origin;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Why one jar of several cannot be installed. It holds none of the plug-in's classes. */
final class Refusal extends Exception {
  /** What could make the same jar succeed. */
  enum Until {
    IT_CHANGES,
    OTHERS_CHANGE,
    ITS_TWIN_GOES
  }

  private static final long serialVersionUID = 1L;

  final transient Path jar;
  final transient @Nullable Origin bundle;
  final Until until;

  Refusal(Path jar, @Nullable Origin bundle, Until until, String why, @Nullable Throwable cause) {
    super(why, cause == null ? null : detached(cause));
    this.jar = jar;
    this.bundle = bundle;
    this.until = until;
  }

  /** Returns the same refusal, with a sentence added. */
  Refusal adding(String sentence) {
    return new Refusal(jar, bundle, until, getMessage() + ". " + sentence, getCause());
  }

  InvalidInputException forUser() {
    String named = bundle == null ? "" : " (bundle " + bundle + ")";
    return new InvalidInputException("plug-in " + jar + named + ": " + getMessage(), getCause());
  }

  /** Returns an error's text and stack alone: the error itself would keep its classes loaded. */
  static Throwable detached(Throwable error) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(error);
    Throwable first = new Trace(error);
    Throwable last = first;
    for (Throwable cause = error.getCause();
        cause != null && seen.add(cause);
        cause = cause.getCause()) {
      Throwable next = new Trace(cause);
      last.initCause(next);
      last = next;
    }
    return first;
  }

  private static final class Trace extends Exception {
    private static final long serialVersionUID = 1L;

    Trace(Throwable error) {
      super(error instanceof Trace ? error.getMessage() : error.toString());
      setStackTrace(error.getStackTrace());
    }
  }
}
