package io.benday.plugin;

import io.benday.error.InvalidInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A session option, declared by the extension that reads it. Users give its value as text.
 * Immutable. Keep it in a constant, list it in {@link Extension#options}, and read it with {@link
 * Options#get}.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
  private final String name;
  private final T fallback;
  private final String expected;
  private final Function<String, T> parser;

  private Option(String name, T fallback, String expected, Function<String, T> parser) {
    this.name = name;
    this.fallback = fallback;
    this.expected = expected;
    this.parser = parser;
  }

  /**
   * Declares an option of any type.
   *
   * @param expected what a valid value is, for messages
   * @param parser throws {@link IllegalArgumentException} for any other
   */
  public static <T> Option<T> of(
      String name, T fallback, String expected, Function<String, T> parser) {
    return new Option<>(name, fallback, expected, parser);
  }

  /** Declares a switch, which users give as {@code true} or {@code false} in any letter case. */
  public static Option<Boolean> flag(String name, boolean fallback) {
    return of(name, fallback, "true or false", text -> oneOf(text, true, false));
  }

  /** Declares a whole number, and refuses one below {@code least}. */
  public static Option<Long> integer(String name, long fallback, long least) {
    return of(
        name,
        fallback,
        "a whole number of at least " + least,
        text -> {
          long value = Long.parseLong(text);
          if (value < least) {
            throw new IllegalArgumentException(text);
          }
          return value;
        });
  }

  /** Declares a choice. Letter case and underscores do not count: NormOnly means NORM_ONLY. */
  public static <E extends Enum<E>> Option<E> choice(String name, E fallback) {
    E[] choices = fallback.getDeclaringClass().getEnumConstants();
    String names = Arrays.stream(choices).map(Object::toString).collect(Collectors.joining(", "));
    return of(name, fallback, "one of " + names, text -> oneOf(text, choices));
  }

  @SafeVarargs
  private static <T> T oneOf(String text, T... choices) {
    for (T choice : choices) {
      if (plain(choice.toString()).equals(plain(text))) {
        return choice;
      }
    }
    throw new IllegalArgumentException(text);
  }

  private static String plain(String text) {
    return text.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** Returns the name that users give. All plug-ins' options share one set of names. */
  public String name() {
    return name;
  }

  /** Returns the value that holds where the user gives none. */
  public T fallback() {
    return fallback;
  }

  T parse(String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "option '" + name + "' must be " + expected + ", not '" + text + "'", e);
    }
  }
}
