package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
  private final Fixtures files;

  InspectCommandTest(@TempDir Path folder) {
    files = new Fixtures(folder);
  }

  @Test
  void describesAModel() {
    assertThat(benday("inspect", files.dense()).succeedsQuietly().out())
        .contains("float32[batch,2]", "MatMul", "Relu", "4 values", "16 B");
  }

  @Test
  void plansMemoryOnceShapesAreFixed() {
    JsonObject report =
        benday("inspect", files.dense(), "--shape", "x=1000x2", "--json").succeedsQuietly().json();

    assertThat(report.get("inputs").toString()).contains("[1000,2]");
    assertThat(report.getAsJsonObject("ops").get("MatMul").getAsInt()).isEqualTo(1);
    assertThat(report.has("peakBytes")).isTrue();
  }

  @Test
  void printsEverythingAndThenRefusesAModelThatCannotRun() {
    Outcome outcome = benday("inspect", files.model("odd.onnx", Fixtures.UNKNOWN_OPS));

    outcome.isRefused("Cube", "Warp");
    assertThat(outcome.out()).contains("float32[2,2]", "Cube", "Warp");
  }

  @Test
  void findsAModelWhoseShapesDisagree() {
    Path model = files.model("bad.onnx", "input x: float32[2,3]\ny = MatMul(x, x)\noutput y");

    benday("inspect", model).isRefused("MatMul", "[2,3]");
  }
}
