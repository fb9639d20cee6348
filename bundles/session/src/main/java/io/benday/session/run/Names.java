package io.benday.session.run;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what a user's name stands for, or the names that are nearest to it. */
public final class Names {
  private Names() {}

  /** Returns what is behind the output of that name, or else the value of that name. */
  public static Optional<Value> find(Graph graph, String name) {
    return graph.findOutput(name).map(Graph.Output::value).or(() -> graph.findValue(name));
  }

  /** Returns the known names that have most pairs of letters in common with this one. */
  public static List<String> nearest(String name, Collection<String> known, int count) {
    Set<String> wanted = pairs(name);
    return known.stream()
        .distinct()
        .map(each -> Map.entry(each, likeness(wanted, pairs(each))))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(count)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static double likeness(Set<String> first, Set<String> second) {
    return (double) first.stream().filter(second::contains).count()
        / (first.size() + second.size());
  }

  private static Set<String> pairs(String name) {
    String padded = " " + name.toLowerCase(Locale.ROOT) + " ";
    Set<String> pairs = new HashSet<>();
    for (int index = 0; index + 2 <= padded.length(); index++) {
      pairs.add(padded.substring(index, index + 2));
    }
    return pairs;
  }
}
