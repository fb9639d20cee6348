package io.benday.cli.command;

import io.benday.error.InvalidInputException;

/** Refuses bad usage and bad input. */
public final class Checks {
  private Checks() {}

  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new InvalidInputException(otherwise);
    }
  }
}
