package io.benday.cli.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.cli.terminal.Json;
import io.benday.internal.io.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/**
 * A profile as one HTML page, which needs no other file. Names from the model reach it only as JSON
 * data, and its scripts write them only as text.
 */
final class ProfilePage {
  private static final List<String> STYLES = List.of("theme.css", "page.css");
  private static final List<String> SCRIPTS =
      List.of(
          "format.js",
          "dom.js",
          "tooltip.js",
          "chart.js",
          "viewport.js",
          "summary.js",
          "timeline.js",
          "pipeline.js",
          "tiles.js",
          "memory.js",
          "tables.js",
          "main.js");

  private ProfilePage() {}

  static void write(Json data, Path file) {
    AtomicFile.write(file, out -> out.write(html(data).getBytes(UTF_8)));
  }

  /** The data goes in last, so that a name that looks like a placeholder is not taken for one. */
  private static String html(Json data) throws IOException {
    String script = resources(SCRIPTS);
    return resources(List.of("page.html"))
        .replace("{{script-hash}}", sha256(script))
        .replace("{{style}}", resources(STYLES))
        .replace("{{script}}", script)
        .replace("{{data}}", Json.text(data).replace("<", "\\u003c"));
  }

  /** A browser hashes a script with its line ends as {@code \n}, whatever the checkout has. */
  private static String resources(List<String> names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      try (InputStream in = ProfilePage.class.getResourceAsStream(name)) {
        text.append(new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8));
      }
    }
    return text.toString().replace("\r\n", "\n");
  }

  private static String sha256(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
