package io.benday.cli.command;

/** What the process exits with. */
public final class ExitStatus {
  public static final int DONE = 0;

  /** A check or a run failed. */
  public static final int FAILED = 1;

  /** Bad usage or bad input. */
  public static final int REFUSED = 2;

  private ExitStatus() {}
}
