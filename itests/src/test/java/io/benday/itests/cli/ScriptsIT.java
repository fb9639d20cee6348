package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tries {@code ./benday} in a miniature checkout, whose {@code ./build} only counts its calls. */
class ScriptsIT {
  private static final String BUILD =
      """
      #!/usr/bin/env bash
      cd "$(dirname "$0")"
      echo "build output"
      echo >>builds
      [[ -e broken ]] && exit 1
      rm -rf distribution/target/benday
      mkdir -p distribution/target/benday/bin bundles/ir/target
      cd distribution/target/benday
      printf '#!/bin/sh\\nprintf "%%s\\\\n" "$PWD" "$@"\\n' >bin/benday
      chmod +x bin/benday
      mkdir lib
      [[ $* != *spark* ]] || mkdir -p ../../../spark/{home/target/jars,target}
      """;
  private static final String SOURCE = "bundles/ir/src/main/java/A.java";

  private final Path root;
  private final Path elsewhere;
  private final Shell shell;

  ScriptsIT(@TempDir Path temporary) throws IOException {
    root = Files.createDirectory(temporary.resolve("my checkout"));
    elsewhere = Files.createDirectory(temporary.resolve("elsewhere")).toRealPath();
    shell = new Shell(elsewhere);
    for (String script : List.of("benday", "scripts/find-jdk.sh")) {
      write(script, Files.readString(Checkout.root().resolve(script)));
    }
    for (String file : List.of("pom.xml", "LICENSE", "NOTICE", "distribution/pom.xml", SOURCE)) {
      write(file, "");
    }
    write("build", BUILD);
  }

  private void write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
  }

  /** Runs the script, and then ages the checkout so that any next edit is plainly newer. */
  private int buildsAfterARun(String... arguments) throws Exception {
    shell.run(root.resolve("benday"), (Object[]) arguments).succeeds();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
      }
    }
    return Files.readAllLines(root.resolve("builds")).size();
  }

  @Test
  void worksThroughALinkAndKeepsTheCallersFolderAndArguments() throws Exception {
    Path link = Files.createSymbolicLink(elsewhere.resolve("link"), root.resolve("benday"));

    Outcome outcome = shell.run(link, "run", "my model.onnx").succeeds();

    assertThat(outcome.lines()).containsExactly(elsewhere.toString(), "run", "my model.onnx");
    assertThat(outcome.err()).contains("build output");
  }

  @Test
  void buildsAgainOnlyWhenMainFilesChange() throws Exception {
    assertThat(buildsAfterARun()).isEqualTo(1);
    write("bundles/ir/src/test/java/ATest.java", "");
    write("bundles/ir/target/classes/A.class", "");
    assertThat(buildsAfterARun()).isEqualTo(1);
    write(SOURCE, "edited");
    assertThat(buildsAfterARun()).isEqualTo(2);
    write("bundles/ir/bnd.bnd", "");
    assertThat(buildsAfterARun()).isEqualTo(3);
    Files.delete(root.resolve("bundles/ir/bnd.bnd"));
    assertThat(buildsAfterARun()).isEqualTo(4);
    Files.delete(root.resolve(SOURCE));
    assertThat(buildsAfterARun()).isEqualTo(5);
    assertThat(root.resolve("bundles/ir/target/classes")).doesNotExist();
  }

  @Test
  void buildsForSparkOnlyWhenThatIsAskedFor() throws Exception {
    for (String file : List.of("pom.xml", "home/pom.xml", "src/main/B.java")) {
      write("spark/" + file, "");
    }
    assertThat(buildsAfterARun()).isEqualTo(1);
    assertThat(root.resolve("spark/home/target")).doesNotExist();
    assertThat(buildsAfterARun("--spark", "local")).isEqualTo(2);
    assertThat(buildsAfterARun("--spark=local")).isEqualTo(2);
    write("spark/src/main/B.java", "edited");
    assertThat(buildsAfterARun()).isEqualTo(2);
    write("spark/src/main/B.java", "edited again");
    assertThat(buildsAfterARun("--spark", "local")).isEqualTo(3);
  }

  @Test
  void aFailedBuildRunsNothingAndIsTriedAgain() throws Exception {
    buildsAfterARun();
    write(SOURCE, "edited");
    write("broken", "");

    assertThat(shell.run(root.resolve("benday")).exitsWith(1).out()).isEmpty();

    Files.delete(root.resolve("broken"));
    assertThat(buildsAfterARun()).isEqualTo(3);
  }

  @Test
  void canBeToldNotToBuild() throws Exception {
    buildsAfterARun();
    write(SOURCE, "edited");

    shell.with("BENDAY_NO_BUILD", 1);

    assertThat(buildsAfterARun()).isEqualTo(1);
  }

  @Test
  void bothScriptsSayHowToGetAJdk() throws Exception {
    Path tools = root.resolve("tools");
    for (String tool : List.of("bash", "dirname", "readlink", "sed", "cat")) {
      write("tools/" + tool, "#!/bin/sh\nexec '" + onPath(tool) + "' \"$@\"\n");
    }
    shell.with("PATH", tools).with("JAVA_HOME", "").with("BENDAY_JDK_DIRS", tools);

    for (String script : List.of("benday", "build")) {
      shell.run(Checkout.root().resolve(script), "--version").isRefused("JDK 25", "adoptium.net");
    }
  }

  private static Path onPath(String tool) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, tool))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow();
  }
}
