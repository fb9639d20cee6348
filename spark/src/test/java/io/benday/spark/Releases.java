package io.benday.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What each release stored through Spark, in {@code compatibility/releases}. */
final class Releases {
  private static final Path ROOT = Fixtures.ROOT.resolve("compatibility/releases");

  interface Writer {
    void write(Path folder) throws IOException;
  }

  private Releases() {}

  /** With {@code -Drecord=VERSION}, that version's part is written first, unless it is there. */
  static List<Path> folders(String part, Writer writer) throws IOException {
    String version = System.getProperty("record");
    if (version != null && !Files.exists(ROOT.resolve(version, part))) {
      writer.write(ROOT.resolve(version, part));
    }
    try (Stream<Path> releases = Files.list(ROOT)) {
      return releases.sorted().map(release -> release.resolve(part)).toList();
    }
  }
}
