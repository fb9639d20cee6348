package io.benday.cli.shell;

import io.benday.cli.train.OptimizerFlags;
import io.benday.cli.train.ScheduleFlags;
import io.benday.cli.train.TrainingFlags;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The flags that a model in the shell has been given so far. Each holds until it is given anew.
 *
 * @param values what was typed after each flag
 */
record RememberedFlags(Map<String, List<String>> values) {
  static final RememberedFlags NONE = new RememberedFlags(Map.of());

  /** Returns these flags, and over them those of a command that has just been parsed. */
  RememberedFlags with(CommandSpec command) {
    List<OptionSpec> given = command.commandLine().getParseResult().matchedOptions();
    Map<String, List<String>> merged = new LinkedHashMap<>(values);
    given.forEach(flag -> merged.keySet().removeAll(replacedBy(flag.longestName())));
    given.forEach(flag -> merged.put(flag.longestName(), List.copyOf(flag.originalStringValues())));
    return new RememberedFlags(merged);
  }

  /** Another optimizer, schedule or loss does not inherit the settings of the last. */
  private static Set<String> replacedBy(String flag) {
    return switch (flag) {
      case "--optimizer" -> namesIn(new OptimizerFlags());
      case "--schedule" -> namesIn(new ScheduleFlags());
      case "--loss" -> Set.of("--loss-tensor", "--ignore-label", "--class-axis");
      case "--loss-tensor" -> Set.of("--loss", "--label", "--ignore-label", "--class-axis");
      default -> Set.of();
    };
  }

  private static Set<String> namesIn(Object flags) {
    return CommandSpec.forAnnotatedObject(flags).optionsMap().keySet();
  }

  List<String> get(String flag) {
    return values.getOrDefault(flag, List.of());
  }

  /** Returns those of some flags that have another value there. */
  List<String> changedIn(RememberedFlags other, List<String> flags) {
    return flags.stream().filter(flag -> !Objects.equals(get(flag), other.get(flag))).toList();
  }

  /** Sets the fields of a new mixin, such as {@link TrainingFlags}, and returns it. */
  <T> T fill(T mixin) {
    List<String> words = new ArrayList<>();
    for (String flag : namesIn(mixin)) {
      get(flag).forEach(value -> words.add(value.isEmpty() ? flag : flag + "=" + value));
    }
    new CommandLine(mixin).setExpandAtFiles(false).parseArgs(words.toArray(String[]::new));
    return mixin;
  }
}
