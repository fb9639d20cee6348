package io.benday.ir;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes and reads a node's settings, as in {@code @role=backward @ipu=1}. */
final class SettingsText {
  static final String KEYS =
      "role, ipu, stage, priority, recomputation, prefer, inplace, exclude, prunable";

  private SettingsText() {}

  /** Returns each setting that is not the default, with a space before it. */
  static String print(Settings settings) {
    StringBuilder out = new StringBuilder();
    if (settings.role() != Role.FORWARD) {
      out.append(" @role=").append(GraphPrinter.keyword(settings.role()));
    }
    settings.ipu().ifPresent(ipu -> out.append(" @ipu=").append(ipu));
    settings.stage().ifPresent(stage -> out.append(" @stage=").append(stage));
    if (Double.compare(settings.priority(), 0) != 0) {
      out.append(" @priority=").append(settings.priority());
    }
    if (settings.recomputation() != Recomputation.UNDEFINED) {
      out.append(" @recomputation=").append(GraphPrinter.keyword(settings.recomputation()));
    }
    out.append(
        listed(
            "prefer",
            settings.inPlacePreferences().entrySet().stream()
                .map(entry -> GraphPrinter.name(entry.getKey()) + "=" + entry.getValue())));
    settings.inPlace().ifPresent(form -> out.append(" @inplace=").append(print(form)));
    out.append(listed("exclude", settings.excludedPatterns().stream().map(GraphPrinter::name)));
    return out.append(settings.isPrunable() ? "" : " @prunable=false").toString();
  }

  private static String print(InPlace form) {
    return GraphPrinter.name(form.name())
        + (form.overwritten().isPresent() ? "(" + form.overwritten().getAsInt() + ")" : "");
  }

  private static String listed(String key, Stream<String> items) {
    String joined = items.collect(Collectors.joining(","));
    return joined.isEmpty() ? "" : " @" + key + "=[" + joined + "]";
  }

  /** Reads one setting's value. Returns nothing if the key names none. */
  static Optional<Settings> read(Settings settings, String key, TextCursor in) {
    return Optional.ofNullable(
        switch (key) {
          case "role" -> settings.withRole(choice(Role.values(), in));
          case "ipu" -> settings.withIpu(in.integer());
          case "stage" -> settings.withStage(in.integer());
          case "priority" -> settings.withPriority(Double.parseDouble(in.number()));
          case "recomputation" -> settings.withRecomputation(choice(Recomputation.values(), in));
          case "prefer" -> settings.withInPlacePreferences(preferences(in));
          case "inplace" -> settings.withInPlace(inPlace(in));
          case "exclude" -> {
            in.expect("[");
            yield settings.withExcludedPatterns(Set.copyOf(in.listUntil("]", in::name)));
          }
          case "prunable" -> settings.withPrunable(in.flag());
          default -> null;
        });
  }

  private static Map<String, Double> preferences(TextCursor in) {
    Map<String, Double> priorities = new HashMap<>();
    in.expect("[");
    in.listUntil(
            "]",
            () -> {
              String name = in.name();
              in.expect("=");
              return Map.entry(name, Double.parseDouble(in.number()));
            })
        .forEach(entry -> priorities.put(entry.getKey(), entry.getValue()));
    return priorities;
  }

  private static InPlace inPlace(TextCursor in) {
    String name = in.name();
    if (!in.take("(")) {
      return InPlace.view(name);
    }
    int input = in.integer();
    in.expect(")");
    return InPlace.overwriting(name, input);
  }

  private static <E extends Enum<E>> E choice(E[] choices, TextCursor in) {
    for (E choice : choices) {
      if (in.takeWord(GraphPrinter.keyword(choice))) {
        return choice;
      }
    }
    String allButLast =
        Arrays.stream(choices, 0, choices.length - 1)
            .map(GraphPrinter::keyword)
            .collect(Collectors.joining(", "));
    throw in.expected(allButLast + " or " + GraphPrinter.keyword(choices[choices.length - 1]));
  }
}
