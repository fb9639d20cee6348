package io.benday.itests;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The bundles that the manual says every application needs, so that tests hold it to its word. */
public final class MinimalDistribution {
  private MinimalDistribution() {}

  /** Returns the names of the jars in the first row that starts with that label. */
  public static List<String> jarsFor(String label) throws IOException {
    String row =
        Files.readAllLines(Checkout.root().resolve("docs/plugins/osgi.md")).stream()
            .filter(line -> line.startsWith("| " + label + " |"))
            .findFirst()
            .orElseThrow();
    return Pattern.compile("[\\w.-]+\\.jar")
        .matcher(row)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** Returns the core and its libraries, and some more. */
  public static List<String> coreAnd(String... more) throws IOException {
    List<String> jars = new ArrayList<>(List.of(more));
    for (String label : List.of("The core", "The core's libraries", "Declarative Services")) {
      jars.addAll(jarsFor(label));
    }
    return jars;
  }
}
