package io.benday.session.compile;

import io.benday.error.BendayException;
import io.benday.error.RunFailedException;
import io.benday.internal.plugin.Blame;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import java.util.Optional;

/** Checks the graph that passes leave behind. */
final class PassVerifier {
  /** How often the graph is checked. Each is slower than the last, and names a culprit better. */
  enum Scrutiny {
    AT_THE_END,
    EACH_PASS,
    EACH_REWRITE;

    Optional<Scrutiny> closer() {
      return switch (this) {
        case AT_THE_END -> Optional.of(EACH_PASS);
        case EACH_PASS -> Optional.of(EACH_REWRITE);
        case EACH_REWRITE -> Optional.empty();
      };
    }
  }

  private final Compilation compilation;

  PassVerifier(Compilation compilation) {
    this.compilation = compilation;
  }

  /** Throws an error that blames an extension if the graph is not valid. */
  void checkAfter(Blame culprit, String when) {
    Optional<RuntimeException> fault = fault();
    if (fault.isPresent()) {
      throw culprit.fault(null, deed(fault.get(), when), fault.get());
    }
  }

  /** Throws {@link InvalidGraph} if the graph is not valid, after work of several extensions. */
  void checkAfter(String work, String when) {
    Optional<RuntimeException> fault = fault();
    if (fault.isPresent()) {
      throw new InvalidGraph(
          new RunFailedException(work + " " + deed(fault.get(), when), fault.get()));
    }
  }

  Optional<RuntimeException> fault() {
    try {
      Verifier.verify(compilation.graph(), compilation.ops());
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(e);
    }
  }

  private static String deed(RuntimeException fault, String when) {
    return "left the graph invalid " + when + ": " + fault.getMessage();
  }

  /** Tells {@link Compiler} that closer scrutiny may find who is behind an error. */
  static final class InvalidGraph extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final BendayException error;

    InvalidGraph(BendayException error) {
      super(error);
      this.error = error;
    }
  }
}
