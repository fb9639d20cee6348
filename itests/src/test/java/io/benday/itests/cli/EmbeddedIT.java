package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a user's own program, with the bundles as plain jars, and reads what it logs. */
class EmbeddedIT {
  private static final String PROGRAM =
      """
      import io.benday.session.InferenceSession;

      void main() {
        try (InferenceSession session = InferenceSession.open(Path.of("dense.onnx"))) {
          IO.println(Arrays.toString(session.run(new float[] {1, 1, 2, 0}).floats()));
        }
      }
      """;
  private static final String VECTORS = "--add-modules jdk.incubator.vector";

  @TempDir private Path folder;

  @Test
  void withNoLoggingProviderOneLineNamesTheMissingFlag() throws Exception {
    assertThat(logOfProgram(List.of("slf4j-api"))).singleElement().asString().contains(VECTORS);
  }

  @Test
  void withAProviderThatLineGoesToIt() throws Exception {
    assertThat(logOfProgram(List.of("slf4j-api", "slf4j-simple")))
        .singleElement()
        .asString()
        .contains("WARN io.benday", VECTORS);
  }

  private List<String> logOfProgram(List<String> libraries) throws Exception {
    new Fixtures(folder).dense();
    Files.writeString(folder.resolve("Program.java"), PROGRAM);
    Path home = Checkout.distribution();
    StringBuilder classPath = new StringBuilder(home + "/bundles/*");
    for (String library : libraries) {
      classPath.append(File.pathSeparator).append(home.resolve("lib/" + library + ".jar"));
    }
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");

    Outcome outcome = new Shell(folder).run(java, "-cp", classPath, "Program.java").succeeds();

    assertThat(outcome.lines()).containsExactly("[4.0, 0.0, 2.0, 4.0]");
    return outcome.err().lines().toList();
  }
}
