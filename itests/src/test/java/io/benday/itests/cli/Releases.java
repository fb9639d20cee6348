package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folders in {@code compatibility/releases}, which hold what each release wrote. */
final class Releases {
  private static final Path ROOT = Checkout.root().resolve("compatibility/releases");

  interface Writer {
    void write(Path folder) throws IOException;
  }

  private Releases() {}

  /**
   * Returns one part of every release. With {@code -Drecord=VERSION}, that version's part is
   * written first, unless it is there already.
   */
  static List<Path> folders(String part, Writer writer) throws IOException {
    String version = System.getProperty("record");
    if (version != null && !Files.exists(ROOT.resolve(version, part))) {
      writer.write(Files.createDirectories(ROOT.resolve(version, part)));
    }
    try (Stream<Path> releases = Files.list(ROOT)) {
      List<Path> parts = releases.sorted().map(release -> release.resolve(part)).toList();
      assertThat(parts).isNotEmpty().allMatch(Files::isDirectory);
      return parts;
    }
  }
}
