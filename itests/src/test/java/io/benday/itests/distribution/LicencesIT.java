package io.benday.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds distribution/src/main/licences to the jars that the distribution ships. */
class LicencesIT {
  private static final Path LICENCES = Checkout.distribution().resolve("licences");

  /** The libraries that our bundles hold copies of, by package. */
  private static final Map<String, String> COPIED =
      Map.of(
          "/org/jline", "jline",
          "/com/google/re2j", "re2j",
          "/org/apache/felix/fileinstall", "org.apache.felix.fileinstall");

  @Test
  void everyLibraryHasAFolderAndARowAndNothingElseHas() throws IOException {
    List<String> libraries = new ArrayList<>(COPIED.values());
    jars(/* ours= */ false).forEach(jar -> libraries.add(nameOf(jar)));

    assertThat(list(LICENCES))
        .filteredOn(Files::isDirectory)
        .allSatisfy(folder -> assertThat(folder).isDirectoryContaining("glob:**/LICENSE*"))
        .map(LicencesIT::nameOf)
        .containsExactlyInAnyOrderElementsOf(libraries);
    assertThat(Files.readAllLines(LICENCES.resolve("README.txt")))
        .map(row -> row.split(" ", 2)[0])
        .containsAll(libraries);
  }

  @Test
  void theTextsAreThoseInTheLibrariesOwnJars() throws IOException {
    for (Path jar : jars(/* ours= */ false)) {
      try (FileSystem entries = FileSystems.newFileSystem(jar)) {
        for (Path entry : list(entries.getPath("META-INF"))) {
          if (nameOf(entry).matches("(LICENSE|NOTICE).*")) {
            assertThat(LICENCES.resolve(nameOf(jar), nameOf(entry))).hasSameBinaryContentAs(entry);
          }
        }
      }
    }
  }

  @Test
  void ourJarsCarryOurLicenceAndThoseOfWhatTheyCopy() throws IOException {
    for (Path jar : jars(/* ours= */ true)) {
      try (FileSystem entries = FileSystems.newFileSystem(jar)) {
        for (String name : List.of("LICENSE", "NOTICE")) {
          assertThat(entries.getPath("META-INF", name))
              .as("%s in %s", name, jar)
              .hasSameBinaryContentAs(Checkout.root().resolve(name));
        }
        for (String library : librariesIn(entries)) {
          assertThat(entries.getPath("META-INF/licences", library, "LICENSE"))
              .as("the licence of %s in %s", library, jar)
              .hasSameBinaryContentAs(LICENCES.resolve(library, "LICENSE"));
        }
      }
    }
  }

  /** A package that is not known stands for itself, and so has no licence. */
  private static List<String> librariesIn(FileSystem jar) throws IOException {
    try (Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      return entries
          .filter(entry -> entry.toString().endsWith(".class") && !entry.startsWith("/io/benday"))
          .map(
              entry ->
                  COPIED.keySet().stream()
                      .filter(entry::startsWith)
                      .map(COPIED::get)
                      .findFirst()
                      .orElse(entry.getParent().toString().substring(1)))
          .distinct()
          .toList();
    }
  }

  private static List<Path> jars(boolean ours) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String folder : List.of("bundles", "lib", "sdk")) {
      jars.addAll(list(Checkout.distribution().resolve(folder)));
    }
    jars.removeIf(jar -> nameOf(jar).startsWith("benday") != ours);
    assertThat(jars).isNotEmpty();
    return jars;
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private static String nameOf(Path file) {
    return file.getFileName().toString().replaceFirst("\\.jar$", "");
  }
}
