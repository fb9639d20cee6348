package io.benday.cli.shell.lines;

import io.benday.error.InvalidInputException;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits a line at spaces, as a Unix shell does: with quotes, backslashes, comments and ~. JLine's
 * parser would keep the quotes in {@code NAME="a b"}.
 */
public final class Words {
  private static final char NO_QUOTE = 0;

  private Words() {}

  /**
   * Returns no words for a blank line or a comment.
   *
   * @throws InvalidInputException if a quote is not closed
   */
  public static List<String> of(String line) {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < line.length() && line.charAt(at) != '#') {
      if (Character.isWhitespace(line.charAt(at))) {
        at++;
      } else {
        StringBuilder word = new StringBuilder();
        at = read(line, at, word);
        words.add(withHome(word.toString()));
      }
    }
    return words;
  }

  /** Reads one word, and returns where it ends. */
  private static int read(String line, int start, StringBuilder word) {
    char quote = NO_QUOTE;
    int at = start;
    while (at < line.length() && (quote != NO_QUOTE || !Character.isWhitespace(line.charAt(at)))) {
      char next = line.charAt(at++);
      if (next == '\\' && quote != '\'' && at < line.length()) {
        word.append(line.charAt(at++));
      } else if (quote == NO_QUOTE && (next == '"' || next == '\'')) {
        quote = next;
      } else if (next == quote) {
        quote = NO_QUOTE;
      } else {
        word.append(next);
      }
    }
    if (quote != NO_QUOTE) {
      throw new InvalidInputException("a quote is not closed in: " + line.strip());
    }
    return at;
  }

  /** Expands a ~ that starts a path, be that the whole word or what follows {@code NAME=}. */
  static String withHome(String word) {
    int start = word.startsWith("~") ? 0 : word.indexOf('=') + 1;
    String path = word.substring(start);
    return path.equals("~") || path.startsWith("~/")
        ? word.substring(0, start) + home() + path.substring(1)
        : word;
  }

  static String home() {
    return System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
  }
}
