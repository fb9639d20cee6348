package io.benday.cli.scaffold;

import io.benday.error.RunFailedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The jars of a distribution that a plug-in's project carries. Maven is given their paths, so
 * nothing in a repository or a cache can stand in for them.
 */
record PluginLibraries(Path home) {
  private static final String LAUNCHER = "benday-launcher.jar";
  private static final String INDEX = "benday-all.jar";
  private static final Path TEST_KIT = Path.of("sdk", "benday-testkit.jar");

  /** The command line and the OSGi framework, which a plug-in's tests do without. */
  private static final Pattern HOSTING =
      Pattern.compile(
          "benday-(cli|launcher|loader)\\.jar|(org\\.apache\\.felix|org\\.osgi|picocli).*");

  /** Finds the distribution that is running. The launcher is on the class path of both hosts. */
  static PluginLibraries ofThisDistribution() {
    return Arrays.stream(System.getProperty("java.class.path", "").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath())
        .filter(jar -> jar.endsWith(LAUNCHER))
        .findFirst()
        .map(jar -> new PluginLibraries(jar.resolve("../..").normalize()))
        .orElseThrow(
            () ->
                new RunFailedException(
                    "new-plugin copies jars from a Benday distribution; run it by bin/benday"));
  }

  /** Returns the command that runs this distribution. */
  Path command() {
    return home.resolve("bin/benday");
  }

  /** Copies the jars, and adds one whose manifest puts all the others on a class path. */
  void copyTo(Path folder) throws IOException {
    List<Path> jars = jars();
    Files.createDirectory(folder);
    for (Path jar : jars) {
      // Unlike a copy of the file, this does not make the project read-only where Benday is.
      Files.write(folder.resolve(nameOf(jar)), Files.readAllBytes(jar));
    }
    Manifest manifest = new Manifest();
    Attributes headers = manifest.getMainAttributes();
    headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    headers.put(
        Attributes.Name.CLASS_PATH,
        jars.stream().map(PluginLibraries::nameOf).collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(folder.resolve(INDEX)), manifest).close();
  }

  private List<Path> jars() throws IOException {
    Path testKit = home.resolve(TEST_KIT);
    if (!Files.isRegularFile(testKit)) {
      throw new RunFailedException(testKit + " is missing; unpack or build the distribution again");
    }
    List<Path> jars = new ArrayList<>(List.of(testKit));
    for (String folder : List.of("bundles", "lib")) {
      try (Stream<Path> files = Files.list(home.resolve(folder))) {
        files
            .filter(file -> nameOf(file).endsWith(".jar"))
            .filter(jar -> !HOSTING.matcher(nameOf(jar)).matches())
            .sorted()
            .forEach(jars::add);
      }
    }
    return jars;
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
