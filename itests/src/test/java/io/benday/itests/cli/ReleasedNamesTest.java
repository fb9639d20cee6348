package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.device.Device;
import io.benday.op.OpDefinition;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.session.Benday;
import io.benday.session.SessionOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs and scripts spell these names as text, where no check of the Java API sees them. */
class ReleasedNamesTest {
  private static final Pattern COMMAND = Pattern.compile("(?m)^  ([a-z][a-z-]+)  ");
  private static final Pattern FLAG = Pattern.compile("(?m)^ {2}(?:-\\w, | {4})(--[\\w-]+)");

  private static final List<Class<? extends Extension>> KINDS =
      List.of(OpDefinition.class, io.benday.pass.Pattern.class, Transform.class, Device.class);

  /** The session declares these itself, so they are on no extension's list. */
  private static final List<String> SESSION_OPTIONS =
      List.of(
          "accumulationFactor=1",
          "maxRewrites=9",
          "planCacheSize=1",
          "replicationFactor=1",
          "threads=1",
          "verifyPasses=true");

  static List<Path> releases() throws IOException {
    return Releases.folders("names", folder -> Files.write(folder.resolve("names.txt"), names()));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void everyNameIsStillKnown(Path release) throws IOException {
    SortedSet<String> known = names();

    assertThat(Files.readAllLines(release.resolve("names.txt")))
        .contains(
            "command train --resume",
            "device cpu",
            "op Relu",
            "transform ChannelsLast",
            "option ipus")
        .filteredOn(name -> !known.contains(name))
        .as("names that are gone")
        .isEmpty();
  }

  private static SortedSet<String> names() {
    SortedSet<String> names = new TreeSet<>();
    for (String command : matches(COMMAND, benday("--help"))) {
      matches(FLAG, benday("help", command))
          .forEach(flag -> names.add("command " + command + " " + flag));
    }
    Benday benday = Benday.onClassPath();
    for (Class<? extends Extension> kind : KINDS) {
      String word = kind.getSimpleName().toLowerCase(Locale.ROOT).replace("definition", "");
      benday.registry().all(kind).stream()
          .map(Extension::name)
          .filter(name -> !name.startsWith("io.benday")) // only passes make these ops
          .forEach(name -> names.add(word + " " + name));
    }
    benday.registry().all(Extension.class).stream()
        .flatMap(extension -> extension.options().stream())
        .forEach(option -> names.add("option " + option.name()));
    for (String setting : SESSION_OPTIONS) {
      String[] parts = setting.split("=", -1);
      // This refuses an option that it does not know.
      benday.ir(SessionOptions.defaults().with(parts[0], parts[1]));
      names.add("option " + parts[0]);
    }
    return names;
  }

  private static List<String> matches(Pattern pattern, Outcome help) {
    return pattern.matcher(help.succeeds().out()).results().map(match -> match.group(1)).toList();
  }
}
