package io.benday.itests.cli;

import static io.benday.itests.cli.Fixtures.X;
import static io.benday.itests.cli.Fixtures.Y;
import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.data.TensorFiles;
import io.benday.onnx.Onnx;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts the shell on the class path. In a script, $ stands for the test's folder. */
class ShellCommandTest {
  private static final String TRAINING = "--loss mse --label target --batch-size 2";

  private final Path folder;

  ShellCommandTest(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("a folder"));
    Fixtures files = new Fixtures(folder);
    files.dense();
    files.model("unknown.onnx", Fixtures.UNKNOWN_OPS);
    files.model(
        "scale.onnx",
        "input x: float32[n,1]\nconstant w: float32[1] = [1]\ny = Mul(x, w)\noutput y");
    files.data("in.npz", Map.of("x", X));
    files.data(
        "one.npz",
        Map.of("x", Tensor.of(new float[] {1}, 1, 1), "target", Tensor.of(new float[] {3}, 1, 1)));
    Tensor rows = Tensor.of(new float[] {1, 1, 2, 0, 3, 1, 0, 2, 2, 2, 1, 0}, 6, 2);
    Tensor targets = Tensor.of(new float[] {1, 0, 2, 1, 0, 3, 1, 1, 2, 0, 0, 1}, 6, 2);
    files.data("rows.npz", Map.of("x", rows, "target", targets));
  }

  private Outcome shell(String script) throws IOException {
    String text = script.replace("$", "'" + folder + "'");
    return benday("shell", Files.writeString(folder.resolve("script"), text));
  }

  private float[] weights(String model) {
    return Onnx.read(folder.resolve(model)).graph().sources().stream()
        .flatMap(source -> source.initializer().stream())
        .findFirst()
        .orElseThrow()
        .toFloatArray();
  }

  @Test
  void runsOnFilesAndOnRandomInputs() throws IOException {
    Outcome outcome =
        shell(
                """
                # A comment, and a blank line.

                load $/dense.onnx as net --device reference
                run --inputs $/in.npz
                run net --inputs $/in.npz --output $/out.npz
                run --shape x=3x2
                exit
                nonsense
                """)
            .succeeds();

    assertThat(outcome.out())
        .startsWith("loaded net on reference")
        .contains("[4.0, 0.0, 2.0, 4.0]", "y: float32[3,2]");
    assertThat(outcome.err().lines()).containsExactly("note: 'x' is random float32[3,2]");
    assertThat(TensorFiles.read(folder.resolve("out.npz")).get("y").toFloatArray())
        .isEqualTo(Y.toFloatArray());
  }

  @Test
  void goesOnAfterErrorsAndSaysWhereTheyAre() throws IOException {
    Outcome outcome =
        shell(
            """
            run
            lod $/dense.onnx
            load $/dense.onnx --device abacus
            load $/dense.onnx
            run other
            device abacus
            train --steps 1
            run --inputs $/in.npz
            """);

    outcome.isRefused(
        "no model is loaded;",
        "did you mean load?",
        "at line 3 of",
        "no model is loaded as 'other'; there are 'dense'",
        "no device 'abacus'",
        "needs --data");
    assertThat(outcome.out()).contains("[4.0, 0.0, 2.0, 4.0]");
  }

  @Test
  void aModelThatLacksAnOpStaysLoaded() throws IOException {
    Outcome outcome = shell("load $/unknown.onnx\nmodels\nunload\nmodels");

    outcome.isRefused("op Cube of domain com.example at version 1", "install JAR");
    assertThat(outcome.out()).contains("waits for op Cube").endsWith("no model is loaded\n");
  }

  @Test
  void trainingInPiecesOnThreeDevicesEndsAsOneRunDoes() throws IOException {
    String flags = TRAINING + " --optimizer adam --lr 0.1 --eps 1e-3 --seed 5";
    shell(
            """
            load $/dense.onnx --device reference --tiles 4
            train --data $/rows.npz %s --steps 2
            device ipu-sim
            train --steps 2
            device cpu
            train --epochs 2
            save $/pieces.onnx
            """
                .formatted(flags))
        .succeeds();
    Object[] whole = {
      "train",
      folder.resolve("dense.onnx"),
      "--data",
      folder.resolve("rows.npz"),
      "--epochs",
      3,
      "--output",
      folder.resolve("whole.onnx"),
      "--device",
      "reference"
    };
    benday(Stream.of(whole, flags.split(" ")).flatMap(Arrays::stream).toArray()).succeeds();

    assertThat(weights("pieces.onnx"))
        .containsExactly(weights("whole.onnx"), within(1e-4f))
        .isNotEqualTo(weights("dense.onnx"));
  }

  /** The loss is (w - 3)², so a step takes w to w - 2 lr (w - 3): from 1 to 2, 2.25 and 2.4375. */
  @Test
  void flagsHoldUntilTheyAreGivenAnewAndARefusedOneChangesNothing() throws IOException {
    Outcome outcome =
        shell(
            """
            load $/scale.onnx --loss mse --label target --lr 0.25 --device reference
            train --data $/one.npz --no-shuffle
            train --lr 0.125
            train --lr 0.5 --data $/absent.npz
            train --loss l1
            load $/scale.onnx
            train
            run --input x=$/one.npz
            """);

    outcome.isRefused("absent.npz", "--loss cannot change", "weights that are not saved");
    assertThat(outcome.lines().getLast()).isEqualTo("  [2.4375]");
  }

  @Test
  void weightsThatHaveDivergedAreNotSaved() throws IOException {
    Outcome outcome =
        shell(
            """
            load $/scale.onnx --loss mse --label target --lr 1e30 --device reference
            train --data $/one.npz --steps 9
            save $/bad.onnx
            """);

    assertThat(outcome.exitsWith(1).err()).contains("try a lower --lr", "was not saved");
    assertThat(folder.resolve("bad.onnx")).doesNotExist();
  }

  @Test
  void withJsonEachCommandPrintsOneDocument() throws IOException {
    String script =
        """
        load $/scale.onnx --loss mse --label target --device reference
        train --data $/one.npz
        run
        inspect
        save $/saved.onnx
        models
        devices
        device reference
        watch
        help
        unload
        """;

    Outcome outcome = shell(script.replace("\n", " --json\n")).succeeds();

    assertThat(outcome.lines())
        .hasSameSizeAs(script.lines().toList())
        .noneMatch(line -> new Outcome(0, line, "").document().isJsonPrimitive());
    assertThat(outcome.out()).contains("\"file\":\"" + folder.resolve("saved.onnx") + "\"");
  }

  @Test
  void oneModelCanMoveAlone() throws IOException {
    Outcome outcome =
        shell("load $/dense.onnx as a\nload $/dense.onnx as b\ndevice reference a\nmodels");

    assertThat(outcome.succeeds().out()).containsPattern("a +reference").containsPattern("b +cpu");
  }

  @Test
  void everyCommandThatHelpListsExplainsItself() throws IOException {
    for (String line : shell("help").succeedsQuietly().lines()) {
      if (line.startsWith("  ")) {
        String command = line.strip().split(" ", -1)[0];
        assertThat(shell("help " + command).succeedsQuietly().out())
            .startsWith("Usage: " + command)
            .doesNotContain("--host");
      }
    }
  }
}
