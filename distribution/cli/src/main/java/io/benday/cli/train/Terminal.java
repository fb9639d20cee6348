package io.benday.cli.train;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.OptionalInt;

/** Finds out about the terminal on standard error, of which Java's own console knows nothing. */
final class Terminal {
  private static final int USUAL_WIDTH = 80;

  private Terminal() {}

  /** Returns the present width, or nothing if standard error is no terminal that can redraw. */
  static OptionalInt width() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return OptionalInt.empty();
    }
    // stty describes its standard input, and fails if that is no terminal.
    ProcessBuilder stty =
        new ProcessBuilder("sh", "-c", "stty size <&2 2>/dev/null").redirectError(Redirect.INHERIT);
    try (InputStream in = stty.start().getInputStream()) {
      String size = new String(in.readAllBytes(), US_ASCII).strip();
      if (!size.matches("\\d+ \\d{1,5}")) {
        return OptionalInt.empty();
      }
      int columns = Integer.parseInt(size.substring(size.indexOf(' ') + 1));
      return OptionalInt.of(columns == 0 ? USUAL_WIDTH : columns);
    } catch (IOException _) {
      return OptionalInt.empty();
    }
  }
}
