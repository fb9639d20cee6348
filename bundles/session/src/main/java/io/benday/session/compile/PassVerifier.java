package io.benday.session.compile;

import io.benday.error.RunFailedException;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;

/** Checks the graph that passes leave behind. */
final class PassVerifier {
  private final Compilation compilation;

  PassVerifier(Compilation compilation) {
    this.compilation = compilation;
  }

  /** Throws an error that blames the culprit if the graph is not valid. */
  void checkAfter(String culprit) {
    try {
      Verifier.verify(compilation.graph(), compilation.ops());
    } catch (RuntimeException e) {
      throw new InvalidGraph(
          new RunFailedException(culprit + " left the graph invalid: " + e.getMessage(), e));
    }
  }

  /** Tells a failed check from a pass's own errors, on its way to {@link Compiler}. */
  static final class InvalidGraph extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final RunFailedException error;

    InvalidGraph(RunFailedException error) {
      super(error);
      this.error = error;
    }
  }
}
