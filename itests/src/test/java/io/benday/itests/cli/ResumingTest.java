package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import io.benday.data.CheckpointFolder;
import io.benday.onnx.Onnx;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumingTest {
  private final Path folder;
  private final NoisyRun run;

  ResumingTest(@TempDir Path folder) {
    this.folder = folder;
    run = new NoisyRun(folder);
  }

  private Outcome train(String output, String flags) {
    Stream<Object> checkpoint = Stream.of("--json", "--checkpoint", run.checkpoints());
    Object[] more = Stream.concat(checkpoint, Stream.of(flags.split(" ", -1))).toArray();
    return benday(run.arguments(output, more));
  }

  private static List<JsonElement> losses(Outcome outcome) {
    return outcome.succeeds().json().getAsJsonArray("epochs").asList().stream()
        .map(epoch -> epoch.getAsJsonObject().get("loss"))
        .toList();
  }

  @Test
  void goesOnFromTheMiddleOfAnEpochToTheSameBits() throws IOException {
    String flags = "--schedule cosine --epochs 2 --checkpoint-every 5 --resume --threads ";
    Outcome unbroken = train("unbroken.onnx", flags + 1);
    // Checkpoints come after steps 5, 8, 10, 15 and 16.
    Files.writeString(run.checkpoints().resolve("checkpoint-000005.benday"), "BENDAY");

    Outcome resumed = train("resumed.onnx", flags + 2);

    assertThat(unbroken.err()).contains("starts afresh");
    assertThat(resumed.err()).contains("warning: ", "resuming after batch 7 of epoch 2");
    assertThat(losses(resumed)).hasSize(2).isEqualTo(losses(unbroken));
    assertThat(folder.resolve("resumed.onnx"))
        .hasSameBinaryContentAs(folder.resolve("unbroken.onnx"));
  }

  @Test
  void moreEpochsExtendARun() {
    benday(run.arguments("unbroken.onnx", "--schedule", "step", "--epochs", 3)).succeeds();

    train("longer.onnx", "--schedule step --epochs 2").succeeds();
    train("longer.onnx", "--schedule step --epochs 1 --resume").isRefused("after epoch 2");
    train("longer.onnx", "--schedule step --epochs 3 --resume").succeeds();

    assertThat(folder.resolve("longer.onnx"))
        .hasSameBinaryContentAs(folder.resolve("unbroken.onnx"));
  }

  @Test
  void goesOnWithAnotherNumberOfReplicas() {
    train("first.onnx", "--replicas 2 --set replicatedTensorSharding=true").succeeds();

    Outcome resumed = train("second.onnx", "--replicas 4 --epochs 2 --resume");

    assertThat(resumed.succeeds().err()).contains("resuming after epoch 1");
    assertThat(weight("second.onnx")).isNotEqualTo(weight("first.onnx"));
  }

  @Test
  void refusesAnotherRunAndNamesTheDifference() {
    train("out.onnx", "--schedule linear").succeeds();

    train("out.onnx", "--schedule linear").isRefused("earlier run", "--resume");
    train("out.onnx", "--schedule linear --resume --lr 0.5").isRefused("--lr", "is now 0.5");
    train("out.onnx", "--schedule linear --resume --epochs 2").isRefused("--epochs", "schedule");
    NoisyRun.writeData(folder, 2);
    train("out.onnx", "--schedule linear --resume").isRefused("data 'x' was");
    new Fixtures(folder).model("model.onnx", Fixtures.DENSE);
    train("out.onnx", "--schedule linear --resume").isRefused("the model was");
    benday(run.arguments("out.onnx", "--resume")).isRefused("--checkpoint");
  }

  @Test
  void acceptedChangesTakeEffect() {
    train("first.onnx", "--lr 0.1").succeeds();

    Outcome outcome = train("second.onnx", "--lr 0 --epochs 2 --resume --accept-changes");

    assertThat(outcome.succeeds().err()).contains("note: --lr was 0.1");
    assertThat(weight("second.onnx")).isEqualTo(weight("first.onnx"));
  }

  private float[] weight(String file) {
    return Onnx.read(folder.resolve(file)).graph().value("w").initializer().get().toFloatArray();
  }

  @Test
  void aLossOfNanKeepsTheLastGoodCheckpoint() {
    float[] x = {1, 2, 3, 4, 5, 6, 7, 8, Float.NaN, 0, 1, 2, 3, 4, 5, 6};
    new Fixtures(folder)
        .data("data.npz", Map.of("x", Tensor.of(x, 8, 2), "y", Tensor.of(new long[8], 8)));

    Outcome outcome = train("out.onnx", "--no-shuffle --checkpoint-every 1");

    assertThat(outcome.exitsWith(1).err()).contains("NaN", "after batch 1 of epoch 1 is kept");
    assertThat(folder.resolve("out.onnx")).doesNotExist();
    try (CheckpointFolder checkpoints = CheckpointFolder.open(run.checkpoints())) {
      Tensor weight = checkpoints.latest(_ -> {}).orElseThrow().tensors().get("w");
      assertThat(weight.toFloatArray()).doesNotContain(Float.NaN);
    }
  }

  @Test
  void weightsThatOverflowTheLossLeaveAnOlderCheckpoint() throws IOException {
    Fixtures files = new Fixtures(folder);
    Path line =
        files.model(
            "line.onnx",
            "input x: float32[n,1]\nconstant w: float32[1,1] = [1]\no = MatMul(x, w)\noutput o");
    Tensor one = Tensor.of(new float[] {1}, 1, 1);
    Path row = files.data("row.npz", Map.of("x", one, "y", Tensor.of(new float[1], 1, 1)));
    Object[] paths = {
      "train", line, "--data", row, "--checkpoint", run.checkpoints(), "--output", line
    };
    String flags = "--loss mse --label y --epochs 3 --checkpoint-every 1 --resume --accept-changes";
    Function<Double, Outcome> trainAt =
        rate ->
            benday(
                Stream.of(paths, flags.split(" ", -1), new Object[] {"--lr", rate})
                    .flatMap(Stream::of)
                    .toArray());

    // Each step multiplies w by -1e10. The second leaves 1e20, whose square is no float.
    assertThat(trainAt.apply(5e9).exitsWith(1).err()).contains("after epoch 2", "the newest file");
    Files.delete(run.checkpoints().resolve("checkpoint-000002.benday"));

    assertThat(trainAt.apply(0.5).succeeds().err()).contains("resuming after epoch 1");
    assertThat(weight("line.onnx")).containsExactly(0);
  }

  @Test
  void theModelIsNeverWrittenOverTheData() {
    train("data.npz", "--epochs 1").isRefused("--output", ".onnx");
  }

  @Test
  void weightsThatOverflowAreNeverWritten() {
    Outcome outcome = train("out.onnx", "--lr 1e39 --checkpoint-every 1");

    assertThat(outcome.status()).isNotZero();
    assertThat(run.checkpoints().resolve("checkpoint-000001.benday")).doesNotExist();
  }
}
