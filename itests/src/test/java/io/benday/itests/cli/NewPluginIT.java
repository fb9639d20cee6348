package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes a plug-in's project, moves it, builds it as its author would, and uses the jar. */
class NewPluginIT {
  private static final String JAR = "target/cube-plugin.jar";

  /** With x = 1, a loss of y and a rate of 0.01, a weight w moves by 0.03 w². */
  private static final String PROGRAM =
      """
      import io.benday.ir.*;
      import io.benday.session.*;

      void main() {
        Model model = Model.of(GraphText.parse(\"""
            input x: float32[1]
            constant w: float32[1] = [2]
            p = Mul(x, w)
            y = com.example::Cube@1(p)
            loss = ReduceSum(y) keepdims=0
            output loss
            \"""));
        try (TrainingSession session =
            Benday.onClassPath().training(model, Loss.tensor("loss"), Optimizer.sgd(0.01))) {
          session.step(Map.of("x", io.benday.tensor.Tensor.of(new float[] {1})));
          IO.println(Math.round(100 * session.weights().get("w").getDouble(0)));
        }
      }
      """;

  @TempDir private static Path folder;
  private static Path project;
  private static Outcome build;

  @BeforeAll
  static void writeMoveAndBuild() throws Exception {
    new Shell(folder).benday("new-plugin", "my op").succeedsQuietly();
    project = Files.move(folder.resolve("my op"), folder.resolve("moved op"));
    build =
        new Shell(project)
            .with("MAVEN_OPTS", "-XX:TieredStopAtLevel=1")
            .run(
                Path.of("mvn"),
                "--batch-mode",
                "-Dmaven.repo.local=" + System.getProperty("localRepository"),
                "package")
            .succeeds();
  }

  @Test
  void buildsWithItsTestsAndNoWarning() {
    assertThat(build.out())
        .contains("Tests run: 4, Failures: 0, Errors: 0, Skipped: 0")
        .doesNotContain("[WARNING]", "io/benday");
    assertThat(project.resolve(".gitignore")).content().contains("target/").doesNotContain("lib");
  }

  @Test
  void theJarPassesItsExampleInFelix() throws Exception {
    String step = "test example --plugin " + JAR;
    assertThat(project.resolve("README.md")).content().contains("benday " + step);

    Outcome outcome = new Shell(project).benday((Object[]) step.split(" ", -1)).succeedsQuietly();

    assertThat(outcome.lines()).containsExactly("PASS example", "1 passed, 0 failed, 0 skipped");
  }

  @Test
  void theJarTrainsOnAClassPath() throws Exception {
    Files.writeString(project.resolve("Program.java"), PROGRAM);
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    String classPath = JAR + File.pathSeparator + "lib/*";

    Outcome outcome = new Shell(project).run(java, "-cp", classPath, "Program.java").succeeds();

    assertThat(outcome.lines()).containsExactly("188");
  }

  @Test
  void usesTheVersionsThatBendayIsBuiltWith() throws Exception {
    String ours = Files.readString(Checkout.root().resolve("pom.xml")).replaceAll("\\s", "");
    List<String> pinned =
        Pattern.compile("<artifactId>[^<]*</artifactId><version>[\\d.]+<")
            .matcher(Files.readString(project.resolve("pom.xml")).replaceAll("\\s", ""))
            .results()
            .map(match -> match.group().replace("junit-jupiter", "junit-bom"))
            .filter(pin -> !pin.contains("cube-plugin"))
            .toList();

    assertThat(pinned).isNotEmpty().allSatisfy(pin -> assertThat(ours).contains(pin));
  }

  @Test
  void takesOtherNamesAndAnEmptyFolder() throws Exception {
    Path empty = Files.createDirectory(folder.resolve("empty"));

    Outcome outcome =
        new Shell(folder)
            .benday("new-plugin", empty, "--name=ThirdPower", "--domain=org.acme", "--json")
            .succeedsQuietly();

    assertThat(outcome.json().get("jar").getAsString()).isEqualTo("target/third-power-plugin.jar");
    assertThat(empty.resolve("src/main/java/org/acme/ThirdPower.java"))
        .content()
        .contains("package org.acme;", "new OpId(\"org.acme\", \"ThirdPower\", 1)");
    assertThat(empty.toFile().list())
        .containsExactlyInAnyOrder(
            ".gitignore", "README.md", "bnd.bnd", "example", "lib", "pom.xml", "src");
    assertThat(InProcess.benday("inspect", empty.resolve("example/model.onnx")).out())
        .contains("ThirdPower", "org.acme");
  }
}
