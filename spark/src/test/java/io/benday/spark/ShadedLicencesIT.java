package io.benday.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shaded jar carries the licence and notices of each library in it. */
class ShadedLicencesIT {
  /** The tests run in spark/target. */
  private static final Path JAR = Path.of("benday-spark.jar");

  private static final Path ROOT = Path.of("../..");
  private static final Path LICENCES = ROOT.resolve("distribution/src/main/licences");

  /** AOP Alliance is in the public domain, and has no licence to carry. */
  private static final Map<String, List<String>> FOLDERS_BY_PACKAGE =
      Map.ofEntries(
          Map.entry("com/google/common", List.of("guava", "failureaccess")),
          Map.entry("com/google/thirdparty", List.of("guava")),
          Map.entry("com/google/gson", List.of("gson")),
          Map.entry("com/google/inject", List.of("guice")),
          Map.entry("com/google/protobuf", List.of("protobuf-java")),
          Map.entry("com/google/re2j", List.of("re2j")),
          Map.entry("de/siegmar/fastcsv", List.of("fastcsv")),
          Map.entry("jakarta/inject", List.of("jakarta.inject-api")),
          Map.entry("org/aopalliance", List.of()),
          Map.entry("org/apache/felix/fileinstall", List.of("org.apache.felix.fileinstall")),
          Map.entry("org/jline", List.of("jline")),
          Map.entry("picocli", List.of("picocli")));

  @Test
  void everyClassIsOursOrOfAKnownLibrary() throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(JAR);
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      assertThat(entries.map(Path::toString))
          .filteredOn(name -> name.endsWith(".class") && !name.matches("/io/benday/(?!shaded/).*"))
          .isNotEmpty()
          .allMatch(
              name ->
                  FOLDERS_BY_PACKAGE.keySet().stream()
                      .anyMatch(known -> name.startsWith("/io/benday/shaded/" + known + "/")));
    }
  }

  @Test
  void holdsOurTextsAndEachLibrarys() throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(JAR)) {
      for (String name : List.of("LICENSE", "NOTICE")) {
        assertThat(jar.getPath("META-INF", name)).hasSameBinaryContentAs(ROOT.resolve(name));
      }
      for (String library : FOLDERS_BY_PACKAGE.values().stream().flatMap(List::stream).toList()) {
        try (Stream<Path> texts = Files.list(LICENCES.resolve(library))) {
          for (Path text : texts.toList()) {
            assertThat(jar.getPath("META-INF/licences", library, text.getFileName().toString()))
                .hasSameBinaryContentAs(text);
          }
        }
      }
    }
  }
}
