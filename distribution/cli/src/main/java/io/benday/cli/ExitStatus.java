package io.benday.cli;

/** What the process exits with. */
final class ExitStatus {
  static final int DONE = 0;

  /** A check or a run failed. */
  static final int FAILED = 1;

  /** Bad usage or bad input. */
  static final int REFUSED = 2;

  private ExitStatus() {}
}
