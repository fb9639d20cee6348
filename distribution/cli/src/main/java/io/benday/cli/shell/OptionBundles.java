package io.benday.cli.shell;

import io.benday.cli.flags.SessionFlags;
import io.benday.internal.plugin.Offered;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Remembers the bundles behind the options and passes that a model's flags name. */
final class OptionBundles {
  private final Map<String, Origin> options;
  private final Map<String, Origin> passes;
  private final Set<String> dispensable;

  OptionBundles(SessionFlags flags, Registry registry) {
    options = new TreeMap<>(Offered.options(registry));
    options.keySet().retainAll(flags.namedOptions().keySet());
    passes = new TreeMap<>(Offered.passes(registry));
    passes.keySet().retainAll(flags.namedPasses());
    dispensable = Offered.dispensableNames(registry);
  }

  /**
   * Returns a phrase for each name that no bundle offers now.
   *
   * @param isOpen whether the model has a session, which can do without some, as a new one cannot
   */
  Stream<String> missingFrom(Registry registry, boolean isOpen) {
    Set<String> excused = isOpen ? dispensable : Set.of();
    return Stream.concat(
        missing("option", options, Offered.options(registry).keySet(), excused),
        missing("pass", passes, Offered.passes(registry).keySet(), excused));
  }

  private static Stream<String> missing(
      String kind, Map<String, Origin> named, Set<String> offered, Set<String> excused) {
    return named.entrySet().stream()
        .filter(it -> !offered.contains(it.getKey()) && !excused.contains(it.getKey()))
        .map(it -> "%s %s of bundle %s".formatted(kind, it.getKey(), it.getValue().bundle()));
  }
}
