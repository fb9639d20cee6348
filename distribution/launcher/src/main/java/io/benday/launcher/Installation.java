package io.benday.launcher;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  /** Returns the folders of plug-ins, which need not exist yet. */
  List<Path> pluginFolders() {
    String more = System.getenv(MORE_PLUGINS);
    return Stream.of(home.resolve("plugins").toString(), more == null ? "" : more)
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder).toAbsolutePath().normalize())
        .filter(folder -> !Files.isRegularFile(folder))
        .distinct()
        .toList();
  }

  boolean hasPlugins() throws IOException {
    for (Path folder : pluginFolders()) {
      if (!jarsIn(folder).isEmpty()) {
        return true;
      }
    }
    return false;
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
