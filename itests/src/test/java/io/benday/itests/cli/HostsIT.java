package io.benday.itests.cli;

import static io.benday.itests.cli.Fixtures.DENSE;
import static io.benday.itests.cli.Fixtures.X;
import static io.benday.itests.cli.Fixtures.Y;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import io.benday.itests.Checkout;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts the assembled distribution, on both hosts. Each start costs a JVM, so there are few. */
class HostsIT {
  private static final String CUBE = "input x: float32[2,2]\ny = com.example::Cube@1(x)\noutput y";

  private final Path folder;
  private final Fixtures files;
  private final Shell shell;

  HostsIT(@TempDir Path temporary) throws Exception {
    folder = Files.createDirectory(temporary.resolve("a folder with spaces"));
    files = new Fixtures(folder);
    shell = new Shell(folder);
    files.dense();
    files.data("in.npz", Map.of("x", X));
  }

  @Test
  void theDemoLearnsTheDigitsWithNoWarning() throws Exception {
    Outcome outcome = shell.withUsualFlags().benday("demo", "--output", "digits.onnx").succeeds();

    assertThat(outcome.lines().getLast()).matches("accuracy (0\\.9[5-9]\\d|1\\.000)");
    assertThat(outcome.err().lines()).allMatch(line -> line.startsWith("epoch "));
    assertThat(folder.resolve("digits.onnx")).isNotEmptyFile();
  }

  @Test
  void bothHostsGiveTheSameResultAndLeaveNothingBehind() throws Exception {
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    shell.with("BENDAY_JAVA_OPTS", "-Djava.io.tmpdir=scratch");

    Outcome plain = shell.benday("run", "dense.onnx", "--inputs", "in.npz").succeedsQuietly();
    Outcome felix = shell.benday("run", "dense.onnx", "--inputs", "in.npz", "--host", "felix");

    assertThat(plain.out()).contains("[4.0, 0.0, 2.0, 4.0]");
    assertThat(felix.succeedsQuietly().out()).isEqualTo(plain.out());
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aTemporaryFolderThatTakesNoFileIsNamedWithAWayOut() throws Exception {
    shell.with("BENDAY_JAVA_OPTS", "-Djava.io.tmpdir=dense.onnx");

    shell.benday("demo").isRefused("dense.onnx", "--output");
    assertThat(shell.benday("plugins").exitsWith(1).err())
        .contains("none can be made in dense.onnx", "-Djava.io.tmpdir=FOLDER");
  }

  @Test
  void theOtherCommandsWorkUnderFelix() throws Exception {
    files.testCase("case", DENSE, X, Y);
    files.data("data.npz", Map.of("x", X, "target", X));

    shell.benday("test", "case", "--host=felix").succeedsQuietly();
    shell.benday("inspect", "dense.onnx", "--host=felix").succeedsQuietly();
    shell.benday("bench", "dense.onnx", "--seconds=0.05", "--warm-up=0", "--host=felix").succeeds();
    shell
        .benday(
            "train",
            "dense.onnx",
            "--data=data.npz",
            "--loss=mse",
            "--label=target",
            "--output=trained.onnx",
            "--host=felix")
        .succeeds();
    assertThat(folder.resolve("trained.onnx")).isNotEmptyFile();
  }

  @Test
  void badInputEndsTheProcessWithStatusTwo() throws Exception {
    files.model("cube.onnx", CUBE);
    files.data("wide.npz", Map.of("x", X.reshape(Shape.of(1, 4))));

    shell.benday("run", files.truncated(), "--inputs", "in.npz").isRefused("cut.onnx");
    shell.benday("run", "dense.onnx", "--inputs", "wide.npz").isRefused("'x'", "[1,4]");
    shell.benday("run", "cube.onnx", "--inputs", "in.npz", "--host", "felix").isRefused("Cube");
  }

  @Test
  void aPluginsOpRunsAndCannotSpoilTheJson() throws Exception {
    files.model("cube.onnx", CUBE);
    PluginJars.cube(folder.resolve("cube.jar"));

    Outcome outcome =
        shell.benday("run", "cube.onnx", "--inputs", "in.npz", "--plugin", "cube.jar", "--json");

    assertThat(outcome.succeeds().json().toString()).contains("[1.0,1.0,8.0,0.0]");
    assertThat(outcome.err()).contains("a plug-in's chatter");
  }

  @Test
  void aPluginsOpRunsOnTheSimulatorsHostUntilItBringsAVertex() throws Exception {
    files.model("cube.onnx", CUBE);
    files.testCase("case", CUBE, X, Tensor.of(new float[] {1, 1, 8, 0}, 2, 2));
    PluginJars.cube(folder.resolve("plain.jar"));
    PluginJars.cubeOnTiles(folder.resolve("tiles.jar"));

    Outcome plain =
        shell.benday("compile", "cube.onnx", "--device=ipu-sim", "--plugin=plain.jar", "--json");
    Outcome onTiles = shell.benday("test", "case", "--device=ipu-sim", "--plugin=tiles.jar");

    assertThat(plain.succeeds().json().toString()).contains("\"onHost\":true");
    // The plain kernel would have chattered.
    assertThat(onTiles.succeedsQuietly().lines())
        .containsExactly("PASS case", "1 passed, 0 failed, 0 skipped");
  }

  @Test
  void listsBundlesWithThoseInThePluginsFolder() throws Exception {
    PluginJars.cube(Files.createDirectory(folder.resolve("more")).resolve("cube.jar"));

    Outcome outcome = shell.with("BENDAY_PLUGINS", "more").benday("plugins", "--json");

    List<String> bundles =
        outcome.succeedsQuietly().document().getAsJsonArray().asList().stream()
            .map(JsonElement::toString)
            .map(text -> text.replace("\"", ""))
            .toList();
    assertThat(bundles)
        .contains("{bundle:com.example.cube,version:1.2.3,kind:ops,provides:[com.example::Cube]}")
        .anyMatch(bundle -> bundle.endsWith("kind:device,provides:[cpu]}"))
        .anyMatch(bundle -> bundle.matches(".bundle:io.benday.ir,.*kind:core,provides:\\[].*"));
  }

  @Test
  void aFaultyPluginIsRefusedWithItsNameAndTheCause() throws Exception {
    PluginJars.plain(folder.resolve("plain.jar"));
    PluginJars.unresolvable(folder.resolve("needy.jar"));

    shell.benday("plugins", "--plugin", "absent.jar").isRefused("absent.jar", "no such file");
    shell.benday("plugins", "--plugin", "plain.jar").isRefused("plain.jar", "not an OSGi bundle");
    shell.benday("plugins", "--plugin=needy.jar").isRefused("needy.jar", "com.example.absent");
  }

  @Test
  void theUsersOwnCollectorAndHeapWin() throws Exception {
    shell
        .withUsualFlags()
        .with("JAVA_TOOL_OPTIONS", "-XX:+UseSerialGC -Xmx128m -XX:+PrintCommandLineFlags");

    assertThat(shell.benday("--version").succeeds().out())
        .contains("+UseSerialGC", "MaxHeapSize=" + (128 << 20))
        .doesNotContain("UseG1GC");
  }

  @Test
  void theLauncherFallsBackToAFlagWhereItCannotLoadTheVectorModule() throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path launcher = Checkout.distribution().resolve("lib/benday-launcher.jar");

    // Only `java -jar` honours the manifest's Add-Exports.
    Outcome outcome = shell.run(java, "-cp", launcher, "io.benday.launcher.Main", "inspekt");

    outcome.isRefused("jdk.incubator.vector", "inspekt");
  }
}
