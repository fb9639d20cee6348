package io.benday.itests.cli;

import static io.benday.itests.cli.Fixtures.DENSE;
import static io.benday.itests.cli.Fixtures.UNKNOWN_OPS;
import static io.benday.itests.cli.Fixtures.X;
import static io.benday.itests.cli.Fixtures.Y;
import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.benday.onnx.Onnx;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestCommandTest {
  private static final Tensor NEARLY_Y = Tensor.of(new float[] {4, 0, 2.1f, 4}, 2, 2);

  private final Path folder;
  private final Fixtures files;

  TestCommandTest(@TempDir Path folder) {
    this.folder = folder;
    this.files = new Fixtures(folder);
  }

  @Test
  void printsALineForEachCaseAndFailsIfAnyDid() throws IOException {
    files.testCase("a/right", DENSE, X, Y);
    files.testCase("b/unknown", UNKNOWN_OPS, X, Y);
    files.testCase("c/wrong", DENSE, X, NEARLY_Y);

    assertThat(benday("test", folder).exitsWith(1).lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("PASS right"),
            line -> assertThat(line).startsWith("SKIP unknown: ").contains("Cube", "Warp"),
            line -> assertThat(line).startsWith("FAIL wrong: ").contains("'y'", "[1, 0]", "2.1"),
            line -> assertThat(line).isEqualTo("1 passed, 1 failed, 1 skipped"));
  }

  @Test
  void aSkipIsNoFailure() throws IOException {
    files.testCase("unknown", UNKNOWN_OPS, X, Y);

    JsonObject report = benday("test", folder, "--json").succeedsQuietly().json();

    assertThat(report.get("skipped").getAsInt()).isEqualTo(1);
  }

  @Test
  void damageAWrongShapeAndNothingToCompareAreFailures() throws IOException {
    Path damaged = files.testCase("damaged", DENSE, X, Y);
    Files.write(damaged.resolve("model.onnx"), Files.readAllBytes(files.truncated()));
    files.testCase("flat", DENSE, X, Y.reshape(Shape.of(4)));
    Files.delete(files.testCase("silent", DENSE, X, Y).resolve("test_data_set_0/output_0.pb"));

    assertThat(benday("test", folder).exitsWith(1).lines())
        .endsWith("0 passed, 3 failed, 0 skipped");
  }

  @Test
  void aCaseMayStateItsTolerance() throws IOException {
    Path loose = files.testCase("loose", DENSE, X, NEARLY_Y);
    Files.writeString(loose.resolve("data.json"), "{\"atol\": 0.2}");

    benday("test", loose).succeedsQuietly();
  }

  @Test
  void aNameSelectsTheInputBeforeAPositionDoes() throws IOException {
    String subtract = "input a: float32[1]\ninput b: float32[1]\ny = Sub(a, b)\noutput y";
    Tensor two = Tensor.of(new float[] {2});
    Path dataSet = files.testCase("named", subtract, two, two).resolve("test_data_set_0");
    Onnx.writeTensor("b", Tensor.of(new float[] {1}), dataSet.resolve("input_0.pb"));
    Onnx.writeTensor("a", Tensor.of(new float[] {3}), dataSet.resolve("input_1.pb"));

    benday("test", folder).succeedsQuietly();
  }

  @Test
  void findingNoCaseAndAnUnknownDeviceAreBadUsage() throws IOException {
    benday("test", folder).isRefused("holds no case");
    benday("test", folder.resolve("absent")).isRefused("absent", "no such folder");
    benday("test", files.testCase("right", DENSE, X, Y), "--device", "abacus").isRefused("abacus");
  }
}
