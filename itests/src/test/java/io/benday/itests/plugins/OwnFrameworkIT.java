package io.benday.itests.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Jar;
import io.benday.itests.Checkout;
import io.benday.itests.MinimalDistribution;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution's bundles in Equinox, with its default settings and no SLF4J. */
class OwnFrameworkIT {
  private static final Path TARGET = Checkout.root().resolve("itests/target");
  private static final String ANSWER = "org.eclipse.osgi: cpu [5.0, 0.0]";

  @TempDir Path folder;

  @Test
  void everyBundleStartsInAnyOrderAndCpuFallsBackOnScalarLoops() throws Exception {
    List<String> lines = launch(List.of(), Checkout.bundles());

    assertThat(lines).hasSize(2).last().isEqualTo(ANSWER);
    assertThat(lines.getFirst()).contains("scalar loops", "--add-modules jdk.incubator.vector");
  }

  @Test
  void theManualsBundlesAndFlagGiveCpuItsVectors() throws Exception {
    List<String> names =
        MinimalDistribution.coreAnd("benday-ops-elementwise.jar", "benday-ops-linear.jar");
    names.addAll(MinimalDistribution.jarsFor("`cpu`"));
    Path bundles = Checkout.distribution().resolve("bundles");

    List<String> lines =
        launch(
            List.of("--add-modules=jdk.incubator.vector"),
            names.stream().map(bundles::resolve).toList());

    assertThat(lines).contains(ANSWER).noneMatch(line -> line.contains("--add-modules"));
  }

  /** Returns the lines of output and of errors. */
  private List<String> launch(List<String> flags, List<Path> bundles) throws Exception {
    List<Path> shuffled = new ArrayList<>(bundles);
    shuffled.add(applicationBundle());
    Collections.shuffle(shuffled, new Random(6));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.add("-cp");
    command.add(
        TARGET.resolve("dependency/equinox.jar")
            + File.pathSeparator
            + TARGET.resolve("test-classes"));
    command.addAll(List.of(OwnFramework.class.getName(), folder.resolve("storage").toString()));
    shuffled.forEach(jar -> command.add(jar.toUri().toString()));
    Path log = folder.resolve("log.txt");
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.matches(".*JAVA_.*OPTIONS"));
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(5, MINUTES)).as("the application ends").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    // The JVM's own warnings are of the incubator module, and of Equinox's use of Unsafe.
    return Files.readAllLines(log, UTF_8).stream()
        .filter(line -> !line.startsWith("WARNING:"))
        .toList();
  }

  private Path applicationBundle() throws Exception {
    Path file = folder.resolve("application.jar");
    String code = Application.class.getName().replace('.', '/') + ".class";
    try (Builder bnd = new Builder()) {
      bnd.setProperty("Bundle-SymbolicName", "com.example.application");
      bnd.setProperty(
          "-includeresource", code + "=" + TARGET.resolve("test-classes").resolve(code));
      bnd.setProperty("Import-Package", "!java.*, *");
      Jar jar = bnd.build();
      assertThat(bnd.getErrors()).isEmpty();
      jar.write(file.toFile());
    }
    return file;
  }
}
