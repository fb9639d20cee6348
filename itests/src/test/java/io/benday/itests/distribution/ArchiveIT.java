package io.benday.itests.distribution;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the tar.gz outside the checkout, in a folder with a space in its name. */
class ArchiveIT {
  private static final String NAME = "benday-" + Pom.root().version();

  @TempDir static Path temporary;
  private static Path tools;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    assumeTrue(
        System.getProperty("quick") == null || Files.exists(archive(".tar.gz")),
        "-Dquick makes no archives");
    tools = Files.createDirectory(temporary.resolve("my tools"));
    home = tools.resolve(NAME);
    run("tar", "-xpzf", archive(".tar.gz"), "-C", tools);
  }

  @Test
  void runsTheDemoThroughALinkAndLeavesItsFolderAlone() throws Exception {
    Path link = Files.createSymbolicLink(temporary.resolve("link"), home.resolve("bin/benday"));
    Map<String, String> before = listing(tools);

    assertThat(run(link, "demo")).last().asString().matches("accuracy (0\\.9|1\\.0)\\d+");
    assertThat(listing(tools)).isEqualTo(before);
  }

  @Test
  void bothArchivesHoldOneFolderWithTheSameFiles() throws IOException {
    Map<String, String> files = listing(tools);

    assertThat(files.keySet())
        .allMatch(name -> Path.of(name).startsWith(NAME))
        .contains(NAME + "/LICENSE", NAME + "/NOTICE", NAME + "/licences/README.txt");
    assertThat(home.resolve("README.txt")).content().startsWith("Benday " + Pom.root().version());
    try (FileSystem zip =
        FileSystems.newFileSystem(archive(".zip"), Map.of("enablePosixFileAttributes", true))) {
      assertThat(listing(zip.getPath("/"))).isEqualTo(files);
    }
  }

  @Test
  void everyoneMayReadItAndOnlyTheLauncherIsAProgram() throws IOException {
    listing(tools)
        .forEach(
            (name, entry) -> {
              boolean runs = name.endsWith("/bin/benday") || Files.isDirectory(tools.resolve(name));
              assertThat(entry).as(name).startsWith(runs ? "rwxr-xr-x" : "rw-r--r--");
            });
  }

  @Test
  void theWindowsLauncherHasItsLineEndsAndTheSameFlags() throws IOException {
    String windows = Files.readString(home.resolve("bin/benday.cmd"));
    List<String> unix = jvmFlagsIn(Files.readString(home.resolve("bin/benday")));

    assertThat(windows).contains("\r\n").doesNotContainPattern("(?<!\r)\n");
    assertThat(jvmFlagsIn(windows))
        .isNotEmpty()
        .isEqualTo(unix.stream().filter(flag -> !flag.contains("HugePages")).toList());
  }

  @Test
  void bashCompletesCommandsAndTheirOwnFlags() throws Exception {
    assertThat(completions("benday new")).containsExactly("new-plugin");
    assertThat(completions("benday train --epo")).contains("--epochs");
    assertThat(completions("benday inspect --epo")).isEmpty();
  }

  private static List<String> completions(String line) throws Exception {
    String script =
        """
        source "$1"
        COMP_LINE=$2 COMP_WORDS=($2)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_benday
        for word in "${COMPREPLY[@]}"; do echo "$word"; done
        """;
    return run("bash", "-c", script, "bash", home.resolve("completion/benday.sh"), line);
  }

  private static List<String> jvmFlagsIn(String script) {
    return Pattern.compile("(-XX:|-Xlog:|--sun-)[\\w:=+-]+")
        .matcher(script)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** Describes each file and folder by its mode, and each file by its bytes too. */
  private static Map<String, String> listing(Path top) throws IOException {
    Map<String, String> entries = new TreeMap<>();
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file : files.skip(1).toList()) {
        String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
        entries.put(
            top.relativize(file).toString(),
            Files.isDirectory(file) ? mode : mode + Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return entries;
  }

  private static Path archive(String ending) {
    return Checkout.distribution().resolveSibling(NAME + ending);
  }

  private static List<String> run(Object... words) throws IOException, InterruptedException {
    Path out = temporary.resolve("out.txt");
    Path err = temporary.resolve("err.txt");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(words).map(String::valueOf).toList())
            .directory(temporary.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("BENDAY_.*|.*JAVA_.*OPTIONS"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(5, MINUTES)).as("%s ends", builder.command()).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as("exit status, after:%n%s", Files.readString(err)).isZero();
    return Files.readAllLines(out);
  }
}
