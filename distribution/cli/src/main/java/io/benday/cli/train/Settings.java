package io.benday.cli.train;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that decides a run's weights, as text by name. A run resumes only under the same. */
final class Settings {
  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> optional = new LinkedHashSet<>();

  /** Leaves out a flag that is not given: one that is null or empty. */
  Settings with(String name, @Nullable Object value) {
    String text =
        switch (value) {
          case null -> "";
          case Collection<?> items -> joined(items);
          case Map<?, ?> items -> joined(items.entrySet());
          default -> value.toString();
        };
    if (!text.isEmpty()) {
      values.put(name, text);
    }
    return this;
  }

  /** Adds a setting that a checkpoint need not record. Its absence there is no difference. */
  Settings withOptional(String name, Object value) {
    optional.add(name);
    return with(name, value);
  }

  private static String joined(Collection<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  Map<String, String> asMap() {
    return values;
  }

  /** Returns a phrase for each setting that is not as it was. */
  List<String> differencesFrom(Map<String, String> earlier) {
    Set<String> names = new LinkedHashSet<>(earlier.keySet());
    names.addAll(values.keySet());
    return names.stream()
        .filter(name -> earlier.containsKey(name) || !optional.contains(name))
        .filter(name -> !Objects.equals(earlier.get(name), values.get(name)))
        .map(
            name ->
                "%s was %s, and is now %s"
                    .formatted(
                        name,
                        earlier.getOrDefault(name, "not given"),
                        values.getOrDefault(name, "not given")))
        .toList();
  }

  /** Returns a phrase for each optional setting that cannot be compared. */
  List<String> unrecordedIn(Map<String, String> earlier) {
    return optional.stream()
        .filter(name -> !earlier.containsKey(name))
        .map(
            name ->
                "the checkpoint does not record %s, which is now %s"
                    .formatted(name, values.get(name)))
        .toList();
  }
}
