package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
  private final Fixtures files;

  BenchCommandTest(@TempDir Path folder) {
    files = new Fixtures(folder);
  }

  @Test
  void timesAndProfilesOnRandomInputs() {
    JsonObject report =
        benday(
                "bench",
                files.dense(),
                "--shape",
                "x=8x2",
                "--seconds",
                0.05,
                "--warm-up",
                0,
                "--profile",
                "--json")
            .succeeds()
            .json();

    assertThat(report.keySet()).contains("prepareMs", "firstRunMs", "peakBytes");
    assertThat(report.get("medianMs").getAsDouble())
        .isPositive()
        .isLessThanOrEqualTo(report.get("p99Ms").getAsDouble());
    assertThat(report.get("profile").toString()).contains("MatMul");
  }

  @Test
  void timesATrainingStep() {
    Path data = files.data("data.npz", Map.of("x", Fixtures.X, "target", Fixtures.X));

    Outcome outcome =
        benday(
            "bench",
            files.dense(),
            "--inputs",
            data,
            "--loss",
            "mse",
            "--label",
            "target",
            "--seconds",
            0.05,
            "--warm-up",
            0);

    assertThat(outcome.succeeds().out()).contains("median", "training steps");
  }

  @Test
  void refusesFlagsThatCannotApply() {
    benday("bench", files.dense(), "--seconds", 0).isRefused("--seconds");
    benday("bench", files.dense(), "--lr", 0.1).isRefused("--loss");
    benday("bench", files.dense(), "--shape", "z=1x2").isRefused("'z'");
  }
}
