package io.benday.pass;

import io.benday.error.InvalidInputException;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Chooses the patterns to apply: a level, and then changes by name. Immutable. A name is checked
 * when a session opens.
 */
public final class Patterns {
  private final PatternLevel level;
  private final Map<String, Boolean> changes;

  private Patterns(PatternLevel level, Map<String, Boolean> changes) {
    this.level = level;
    this.changes = changes;
  }

  /** Chooses the patterns of a level, with no changes. */
  public static Patterns of(PatternLevel level) {
    return new Patterns(level, Map.of());
  }

  /**
   * Reads text such as {@code default,-FuseGelu} or {@code none,+FuseGelu}.
   *
   * @throws InvalidInputException if it is not a level and then changes with + or -
   */
  public static Patterns parse(String text) {
    String[] words = text.split(",", -1);
    Patterns patterns = of(parseLevel(words[0].strip()));
    for (int index = 1; index < words.length; index++) {
      String word = words[index].strip();
      if (!word.matches("[+-].+")) {
        throw new InvalidInputException(
            "'" + word + "' is no change to the patterns; write +Name or -Name");
      }
      patterns = patterns.changed(word.substring(1), word.startsWith("+"));
    }
    return patterns;
  }

  private static PatternLevel parseLevel(String word) {
    try {
      return PatternLevel.valueOf(word.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "'" + word + "' is no pattern level; use none, minimal, default or all", e);
    }
  }

  /** Switches a pattern on by its name, whatever the level. */
  public Patterns enable(String name) {
    return changed(name, true);
  }

  /** Switches a pattern off by its name, whatever the level. */
  public Patterns disable(String name) {
    return changed(name, false);
  }

  private Patterns changed(String name, boolean enabled) {
    Map<String, Boolean> more = new TreeMap<>(changes);
    more.put(name, enabled);
    return new Patterns(level, Collections.unmodifiableMap(more));
  }

  /** Returns the level, which decides for the patterns that no change names. */
  public PatternLevel level() {
    return level;
  }

  /** Returns the names that were enabled or disabled. */
  public Set<String> namesChanged() {
    return changes.keySet();
  }

  /** Returns whether a rewrite is on, given its name and the lowest level that includes it. */
  public boolean isEnabled(String name, PatternLevel lowest) {
    return changes.getOrDefault(name, level.compareTo(lowest) >= 0);
  }
}
