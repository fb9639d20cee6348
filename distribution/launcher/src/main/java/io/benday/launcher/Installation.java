package io.benday.launcher;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The distribution's folder, which holds {@code lib}, {@code bundles} and {@code plugins}. */
record Installation(Path home) {
  /** Names a second folder of plug-ins. In a checkout it is the one in the project's root. */
  private static final String MORE_PLUGINS = "BENDAY_PLUGINS";

  static Installation ofThisLauncher() {
    try {
      Path jar = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return new Installation(jar.resolve("../..").normalize());
    } catch (URISyntaxException e) {
      throw LaunchException.cannotStart("the launcher cannot find its own folder", e);
    }
  }

  List<Path> bundles() throws IOException {
    return jarsIn(home.resolve("bundles"));
  }

  List<Path> plugins() throws IOException {
    List<Path> jars = new ArrayList<>(jarsIn(home.resolve("plugins")));
    String more = System.getenv(MORE_PLUGINS);
    if (more != null && !more.isEmpty()) {
      jars.addAll(jarsIn(Path.of(more)));
    }
    return jars;
  }

  private static List<Path> jarsIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
