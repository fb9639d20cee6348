package io.benday.launcher;

import java.util.ArrayList;
import java.util.List;

/**
 * The few arguments that matter before a host runs. The command line parses them again, in full,
 * and it alone reports bad usage.
 */
record Request(List<String> arguments) {
  boolean debug() {
    return flags().contains("--debug");
  }

  boolean needsFelix() {
    return valuesOf("--host").contains("felix")
        || !valuesOf("--plugin").isEmpty()
        || List.of("plugins", "shell").contains(command());
  }

  /** Returns the first word that is neither a flag nor the value of one of the launcher's flags. */
  private String command() {
    String previous = "";
    for (String word : flags()) {
      if (!word.startsWith("-") && !previous.equals("--host") && !previous.equals("--plugin")) {
        return word;
      }
      previous = word;
    }
    return "";
  }

  private List<String> valuesOf(String flag) {
    List<String> values = new ArrayList<>();
    String previous = "";
    for (String word : flags()) {
      if (word.startsWith(flag + "=")) {
        values.add(word.substring(flag.length() + 1));
      } else if (previous.equals(flag) && !word.startsWith("--")) {
        values.add(word);
      }
      previous = word;
    }
    return values;
  }

  /** Returns the words before {@code --}, after which nothing is a flag. */
  private List<String> flags() {
    int end = arguments.indexOf("--");
    return end < 0 ? arguments : arguments.subList(0, end);
  }
}
