package io.benday.itests.cli;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Starts commands as a user would, in a folder and with no JVM flags from the environment. */
final class Shell {
  /**
   * A short run costs half as much without the optimising compiler. The cpu device then takes its
   * scalar loops, and need not say so.
   */
  private static final String BRIEF =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
          + " -Dorg.slf4j.simpleLogger.log.io.benday.devices.cpu.loops.Simd=error";

  private final Path folder;
  private final ProcessBuilder builder = new ProcessBuilder();

  Shell(Path folder) {
    this.folder = folder;
    Map<String, String> environment = builder.directory(folder.toFile()).environment();
    environment.keySet().removeIf(name -> name.matches("BENDAY_.*|.*JAVA_.*OPTIONS"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("BENDAY_JAVA_OPTS", BRIEF);
  }

  /** Leaves the JVM's flags to the launcher, so that the cpu device runs its vector loops. */
  Shell withUsualFlags() {
    builder.environment().remove("BENDAY_JAVA_OPTS");
    return this;
  }

  Shell with(String variable, Object value) {
    builder.environment().put(variable, value.toString());
    return this;
  }

  /** Runs the assembled distribution. */
  Outcome benday(Object... arguments) throws IOException, InterruptedException {
    return run(Checkout.distribution().resolve("bin/benday"), arguments);
  }

  /** Starts the assembled distribution, and leaves it to the caller to read and to end. */
  Process start(Object... arguments) throws IOException {
    return builder.command(words(Checkout.distribution().resolve("bin/benday"), arguments)).start();
  }

  private static List<String> words(Path program, Object... arguments) {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    return command;
  }

  Outcome run(Path program, Object... arguments) throws IOException, InterruptedException {
    List<String> command = words(program, arguments);
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    Process process =
        builder.command(command).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(10, MINUTES)).as("%s ends", command).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}
