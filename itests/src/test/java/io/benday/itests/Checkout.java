package io.benday.itests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where things are in the checkout that is under test. */
public final class Checkout {
  private Checkout() {}

  /** Maven runs a module's tests in that module's folder. */
  public static Path root() {
    return Path.of("..").toAbsolutePath().normalize();
  }

  public static Path distribution() {
    return root().resolve("distribution/target/benday");
  }

  /** Returns the built jar of one of the plug-ins in {@code examples/plugins}. */
  public static Path examplePlugin(String name) {
    return root().resolve("examples/plugins/" + name + "/target/" + name + ".jar");
  }

  /** Returns the jars in the distribution's {@code bundles} folder. */
  public static List<Path> bundles() throws IOException {
    try (Stream<Path> jars = Files.list(distribution().resolve("bundles"))) {
      return jars.sorted().toList();
    }
  }
}
