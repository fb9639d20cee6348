package io.benday.plugin;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The option values that a user gave, by name. Immutable, and free of plug-in objects. */
public final class Options {
  /** No values, so that every option has its fallback. */
  public static final Options NONE = new Options(Map.of());

  private final Map<String, String> values;

  private Options(Map<String, String> values) {
    this.values = values;
  }

  /**
   * Returns a copy in which an option has this text. It is not checked until it is {@linkplain #get
   * read}.
   */
  public Options with(String name, String value) {
    Map<String, String> changed = new TreeMap<>(values);
    changed.put(name, value);
    return new Options(Collections.unmodifiableMap(changed));
  }

  /**
   * Returns the option's value, or its fallback.
   *
   * @throws io.benday.error.InvalidInputException if the text given is no valid value
   */
  public <T> T get(Option<T> option) {
    String text = values.get(option.name());
    return text == null ? option.fallback() : option.parse(text);
  }

  /** Returns the text that was given, sorted by name, in a map that cannot be changed. */
  public Map<String, String> asMap() {
    return values;
  }
}
