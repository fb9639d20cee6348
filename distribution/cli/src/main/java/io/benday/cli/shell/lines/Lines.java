package io.benday.cli.shell.lines;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** The lines that a shell reads. */
public interface Lines extends Closeable {
  /** Returns nothing at the end of the input. */
  Optional<String> next() throws IOException;

  /** Returns whether somebody types the lines, and reads each answer before the next. */
  boolean areTyped();

  /** Returns where the last line is, if the user would have to look for it. */
  Optional<String> position();

  /** Shows news from any thread, and leaves a half-typed line whole. */
  void announce(String news);

  /** Says what Ctrl-C does while no line is being read. In a script, it ends the process. */
  default void onInterrupt(Runnable action) {}
}
