package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.data.TensorFiles;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchesPerStepTest {
  private static final String TWO = "--batches-per-step=2";

  private final Fixtures files;

  BatchesPerStepTest(@TempDir Path folder) {
    files = new Fixtures(folder);
  }

  private Tensor run(Tensor x) {
    Path out = files.folder().resolve("out.npz");
    Path in = files.data("in.npz", Map.of("x", x));
    benday("run", files.dense(), "--inputs", in, "--output", out, TWO).succeedsQuietly();
    return TensorFiles.read(out).get("y");
  }

  @Test
  void runGivesOutputsTheLayoutOfItsInputs() {
    Shape stacked = Shape.of(2, 1, 2);

    assertThat(run(Fixtures.X).contentEquals(Fixtures.Y)).isTrue();
    assertThat(run(Fixtures.X.reshape(stacked)).contentEquals(Fixtures.Y.reshape(stacked)))
        .isTrue();
  }

  @Test
  void rowsMustMakeEqualBatches() {
    Path in = files.data("in.npz", Map.of("x", Tensor.of(new float[6], 3, 2)));

    benday("run", files.dense(), "--inputs", in, TWO).isRefused("3 rows", "2 batches");
  }

  private Path rows() {
    return files.data(
        "rows.npz",
        Map.of(
            "x", Tensor.of(new float[] {1, 1, 2, 0, 0, 1, 3, 1}, 4, 2),
            "t", Tensor.of(new float[] {1, 0, 0, 1, 2, 2, 1, 3}, 4, 2)));
  }

  private Outcome train(Path output, String flag) {
    return benday(
        "train",
        files.dense(),
        "--data=" + rows(),
        "--loss=mse",
        "--label=t",
        "--lr=0.01",
        "--schedule=linear",
        "--batch-size=1",
        "--epochs=2",
        "--output=" + output,
        flag);
  }

  @Test
  void trainingMakesTheSameUpdatesInFewerCalls() {
    Path single = files.folder().resolve("single.onnx");
    Path paired = files.folder().resolve("paired.onnx");
    train(single, "--batches-per-step=1").succeeds();
    train(paired, TWO).succeeds();

    assertThat(paired).hasSameBinaryContentAs(single);
    assertThat(train(paired, "--batches-per-step=3").succeeds().err()).contains("leaves out 1 row");
    train(paired, "--batches-per-step=5").isRefused("5 batches", "4 rows");
  }

  @Test
  void benchTimesWholeSteps() {
    String brief = "--seconds=0.01";
    Outcome inference = benday("bench", files.dense(), TWO, brief, "--warm-up=0");
    Outcome training =
        benday(
            "bench",
            files.dense(),
            "--inputs=" + rows(),
            "--loss=mse",
            "--label=t",
            "--accumulate=2",
            TWO,
            brief,
            "--warm-up=0");

    assertThat(inference.succeeds().out()).contains("median");
    assertThat(training.succeeds().out()).contains("training steps");
  }
}
