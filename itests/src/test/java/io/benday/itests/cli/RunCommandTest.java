package io.benday.itests.cli;

import static io.benday.itests.cli.Fixtures.UNKNOWN_OPS;
import static io.benday.itests.cli.Fixtures.X;
import static io.benday.itests.cli.Fixtures.Y;
import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.data.TensorFiles;
import io.benday.onnx.Onnx;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
  private static final String QUOTIENT =
      "input a: float32[3]\ninput b: float32[3]\ny = Div(a, b)\noutput y";
  private static final String Y_AS_TEXT = "[4.0, 0.0, 2.0, 4.0]";

  private final Path folder;
  private final Fixtures files;
  private final Path dense;
  private final Path inputs;

  RunCommandTest(@TempDir Path folder) {
    this.folder = folder;
    files = new Fixtures(folder);
    dense = files.dense();
    inputs = files.data("in.npz", Map.of("x", X));
  }

  @Test
  void writesOutputsByName() {
    Path output = folder.resolve("out.npz");

    benday("run", dense, "--inputs", inputs, "--output", output).succeedsQuietly();

    assertThat(TensorFiles.read(output).get("y").contentEquals(Y)).isTrue();
  }

  @Test
  void summarisesWithoutAnOutputFile() {
    Outcome outcome = benday("run", dense, "--inputs", inputs, "--device", "reference");

    assertThat(outcome.succeedsQuietly().out()).contains("y: float32[2,2]", Y_AS_TEXT);
  }

  @Test
  void bindsALoneUnnamedTensorToALoneInput() throws IOException {
    Onnx.writeTensor("", X, folder.resolve("any.pb"));
    for (Path file :
        new Path[] {
          files.data("any.npy", Map.of("any", X)),
          files.data("any.npz", Map.of("arr_0", X)),
          Files.writeString(folder.resolve("any.csv"), "1,1\n2,0\n"),
          folder.resolve("any.pb")
        }) {
      assertThat(benday("run", dense, "--inputs", file).succeeds().out()).contains(Y_AS_TEXT);
    }
  }

  @Test
  void convertsDoublesAndSaysSo() {
    Path doubles = files.data("wide.npz", Map.of("x", X.cast(DataType.FLOAT64)));

    Outcome outcome = benday("run", dense, "--inputs", doubles).succeeds();

    assertThat(outcome.out()).contains(Y_AS_TEXT);
    assertThat(outcome.err()).contains("'x'", "float64", "float32");
  }

  @Test
  void refusesToNarrowIntegersThatDoNotFit() {
    Path model = files.model("ids.onnx", "input x: int32[1]\ny = Neg(x)\noutput y");
    Path huge = files.data("huge.npz", Map.of("x", Tensor.of(new long[] {1L << 40})));

    benday("run", model, "--inputs", huge).isRefused("'x'", "int32");
  }

  @Test
  void reshapesDataToTheShapeGiven() {
    Path flat = files.data("flat.npz", Map.of("x", X.reshape(Shape.of(4))));

    assertThat(benday("run", dense, "--inputs", flat, "--shape", "x=2x2").succeeds().out())
        .contains(Y_AS_TEXT);
    benday("run", dense, "--inputs", flat, "--shape", "x=3x2").isRefused("[4]", "[3,2]");
    benday("run", dense, "--inputs", flat, "--shape", "x=1x4").isRefused("--shape", "[batch,2]");
  }

  @Test
  void jsonStaysValidWithNanAndInfinity() {
    Path a = files.data("first.npy", Map.of("first", Tensor.of(new float[] {0, 1, 1})));
    Path b = files.data("second.npy", Map.of("second", Tensor.of(new float[] {0, 0, 2})));
    Path model = files.model("quotient.onnx", QUOTIENT);

    Outcome outcome = benday("run", model, "--input", "a=" + a, "--input", "b=" + b, "--json");

    assertThat(outcome.succeedsQuietly().json().toString())
        .contains("\"values\":[\"NaN\",\"Infinity\",0.5]");
  }

  @Test
  void namesWhatIsWrongWithTheModel() throws IOException {
    benday("run", files.truncated(), "--inputs", inputs).isRefused("cut.onnx");
    benday("run", folder.resolve("absent.onnx"), "--inputs", inputs).isRefused("absent.onnx");
    benday("run", files.model("odd.onnx", UNKNOWN_OPS), "--inputs", inputs)
        .isRefused("Cube", "Warp");
  }

  @Test
  void namesWhatIsWrongWithTheInputs() {
    benday("run", dense).isRefused("'x'", "--inputs");
    benday("run", dense, "--inputs", files.data("z.npz", Map.of("z", X))).isRefused("'x'", "'z'");
    benday("run", dense, "--input", "z=" + inputs).isRefused("'z'", "'x'");
    benday("run", dense, "--inputs", files.data("w.npz", Map.of("x", X.reshape(Shape.of(1, 4)))))
        .isRefused("'x'", "[1,4]", "[batch,2]");
  }

  @Test
  void namesWhatIsWrongWithTheFlags() {
    benday("run", dense, "--inputs", inputs, "--output", folder.resolve("absent/out.npz"))
        .isRefused("--output", "absent");
    benday("run", dense, "--inputs", inputs, "--output", "out.txt").isRefused(".npz");
    benday("run", dense, "--inputs", inputs, "--threads", 0).isRefused("--threads");
    benday("run", dense, "--inputs", inputs, "--patterns", "most").isRefused("--patterns");
    benday("run", dense, "--inputs", inputs, "--set", "turbo=on").isRefused("turbo");
    benday("run", dense, "--inptus", inputs).isRefused("--inptus", "run --help");
  }

  @Test
  void showsAStackTraceOnlyWhenDebugging() throws IOException {
    assertThat(benday("run", files.truncated(), "--debug").exitsWith(2).err()).contains("\tat ");
  }
}
