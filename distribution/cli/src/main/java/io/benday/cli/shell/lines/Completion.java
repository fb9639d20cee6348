package io.benday.cli.shell.lines;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What Tab offers. An argument whose label says FILE, MODEL, JAR or DIR takes a path.
 *
 * @param commands finds a command by its name
 * @param names returns the names that are known now for a flag, such as {@code --device}, or for
 *     the label of a positional argument; for {@link #COMMAND}, those of the commands
 */
public record Completion(
    Function<String, Optional<CommandSpec>> commands, Function<String, Collection<String>> names) {
  public static final String COMMAND = "COMMAND";

  /** Returns whole words that start with the typed part, given the words before it. */
  public List<Candidate> candidates(List<String> before, String typed) {
    Stream<Candidate> all =
        before.isEmpty()
            ? words("", names.apply(COMMAND))
            : commands.apply(before.getFirst()).stream()
                .flatMap(command -> arguments(command, before.subList(1, before.size()), typed));
    return all.filter(candidate -> candidate.value().startsWith(typed)).sorted().toList();
  }

  private Stream<Candidate> arguments(CommandSpec command, List<String> before, String typed) {
    OptionSpec pending = null;
    int position = 0;
    for (String word : before) {
      if (pending != null) {
        pending = null;
      } else if (word.startsWith("-")) {
        OptionSpec flag = command.optionsMap().get(word);
        pending = flag != null && flag.arity().min() > 0 ? flag : null;
      } else {
        position++;
      }
    }
    if (pending != null) {
      return values(pending, "", typed);
    }
    if (typed.startsWith("-")) {
      return flags(command, typed);
    }
    int index = position;
    List<? extends ArgSpec> open =
        command.positionalParameters().stream().filter(it -> it.index().contains(index)).toList();
    return open.isEmpty() ? flags(command, typed) : values(open.getFirst(), "", typed);
  }

  private Stream<Candidate> flags(CommandSpec command, String typed) {
    int split = typed.indexOf('=');
    if (split < 0) {
      return words("", command.options().stream().map(OptionSpec::longestName).toList());
    }
    return Optional.ofNullable(command.optionsMap().get(typed.substring(0, split))).stream()
        .flatMap(flag -> values(flag, typed.substring(0, split + 1), typed.substring(split + 1)));
  }

  private Stream<Candidate> values(ArgSpec argument, String prefix, String typed) {
    String label = argument.paramLabel();
    Stream<Candidate> known =
        words(prefix, names.apply(argument instanceof OptionSpec it ? it.longestName() : label));
    if (!label.matches(".*(FILE|MODEL|JAR|DIR).*")) {
      return known;
    }
    int path = label.contains("=") ? typed.indexOf('=') + 1 : 0;
    return Stream.concat(
        known, paths(prefix + typed.substring(0, path), typed.substring(path), label).stream());
  }

  private static Stream<Candidate> words(String prefix, Collection<String> words) {
    return words.stream().map(word -> candidate(prefix, word, true));
  }

  private static List<Candidate> paths(String prefix, String typed, String label) {
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
    boolean hiddenToo = typed.startsWith(".", folder.length());
    try (Stream<Path> files = Files.list(Path.of(Words.withHome(folder)))) {
      return files
          .filter(file -> hiddenToo || !nameOf(file).startsWith("."))
          .filter(file -> Files.isDirectory(file) || suits(nameOf(file), label))
          .map(
              file ->
                  Files.isDirectory(file)
                      ? candidate(prefix + folder, nameOf(file) + "/", false)
                      : candidate(prefix + folder, nameOf(file), true))
          .toList();
    } catch (IOException | UncheckedIOException | InvalidPathException _) {
      return List.of(); // What has been typed so far is no folder that can be read.
    }
  }

  private static boolean suits(String file, String label) {
    return !label.contains("DIR") && (!label.contains("JAR") || file.endsWith(".jar"));
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static Candidate candidate(String prefix, String shown, boolean endsTheWord) {
    return new Candidate(prefix + shown, shown, null, null, null, null, endsTheWord);
  }
}
