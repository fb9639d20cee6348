package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import io.benday.onnx.Onnx;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainCommandTest {
  /** Learns y = 2x from w = 0. Under mse, a batch moves w by -lr * mean(2x(wx - y)). */
  private static final String LINE =
      """
      input x: float32[%s,1]
      constant w: float32[1,1] = [0]
      out = MatMul(x, w)
      output out
      """;

  private final Path folder;
  private final Fixtures files;
  private final Path data;
  private final Path output;

  TrainCommandTest(@TempDir Path folder) {
    this.folder = folder;
    files = new Fixtures(folder);
    data =
        files.data(
            "data.npz",
            Map.of(
                "x", Tensor.of(new float[] {1, 2, 3}, 3, 1),
                "y", Tensor.of(new float[] {2, 4, 6}, 3, 1)));
    output = folder.resolve("trained.onnx");
  }

  private Outcome train(String batchDimension, String flags, Object... more) {
    Path model = files.model("line.onnx", LINE.formatted(batchDimension));
    return benday(
        Stream.of(
                new Object[] {"train", model, "--data", data, "--output", output},
                flags.split(" ", -1),
                more)
            .flatMap(Stream::of)
            .toArray());
  }

  private double weight() {
    return Onnx.read(output).graph().value("w").initializer().orElseThrow().getDouble(0);
  }

  @Test
  void takesAShortLastBatchWhereTheModelAllowsIt() {
    Outcome outcome = train("batch", "--loss mse --label y --lr 0.01 --batch-size 2 --no-shuffle");

    // Rows 1 and 2 move w to 0.01 * (4 + 16) / 2 = 0.1; row 3 adds 0.01 * 6 * (6 - 0.3).
    assertThat(outcome.succeeds().err().lines()).singleElement().asString().startsWith("epoch 1/1");
    assertThat(weight()).isCloseTo(0.442, within(1e-6));
  }

  @Test
  void leavesOutTheLastRowsOfAFixedBatchSizeAndSaysSo() {
    Outcome outcome = train("2", "--loss mse --label y --lr 0.01 --no-shuffle");

    assertThat(outcome.succeeds().err()).contains("note: ", "1 row");
    assertThat(weight()).isCloseTo(0.1, within(1e-6));
  }

  @Test
  void reportsEachEpochAndValidates() {
    JsonObject report =
        train("batch", "--loss mse --label y --lr 0.05 --epochs 30 --json --validate", data)
            .succeeds()
            .json();

    JsonObject first = report.getAsJsonArray("epochs").get(0).getAsJsonObject();
    double mean = (4 + 16 + 36) / 3.0;
    double left = 1 - 0.05 * 2 * (1 + 4 + 9) / 3;
    assertThat(first.get("loss").getAsDouble()).isCloseTo(mean, within(1e-4));
    assertThat(first.get("validationLoss").getAsDouble())
        .isCloseTo(mean * left * left, within(1e-4));
    assertThat(report.getAsJsonArray("epochs")).hasSize(30);
    assertThat(weight()).isCloseTo(2, within(1e-4));
  }

  @Test
  void theSeedDecidesTheOrderOfRows() {
    String flags = "--loss mse --label y --lr 0.01 --batch-size 2 --epochs 4 --seed";
    double[] weights = new double[3];
    int[] seeds = {1, 1, 2};
    for (int run = 0; run < seeds.length; run++) {
      train("batch", flags, seeds[run]).succeeds();
      weights[run] = weight();
    }

    assertThat(weights[0]).isEqualTo(weights[1]).isNotEqualTo(weights[2]);
  }

  @Test
  void trainsAClassifierOnATable() throws IOException {
    Path table = Files.writeString(folder.resolve("t.csv"), "a,kind,b\n1,0,0\n0,1,1\n");
    Path model = files.model("m.onnx", Fixtures.DENSE.replace("Relu", "Identity"));

    Outcome outcome =
        benday(
            "train",
            model,
            "--data",
            table,
            "--validate",
            table,
            "--output",
            output,
            "--lr",
            1,
            "--loss",
            "cross-entropy",
            "--label",
            "kind",
            "--epochs",
            20);

    assertThat(outcome.succeeds().err().lines().toList().getLast()).contains("accuracy 1.000");
  }

  @Test
  void accumulationGivesAFixedBatchSizeTheWholeBatchsUpdate() {
    train("1", "--loss mse --label y --batch-size 3").isRefused("--accumulate 3");
    train("1", "--loss mse --label y --lr 0.01 --accumulate 3 --validate", data).succeeds();

    assertThat(weight()).isCloseTo(0.01 * (4 + 16 + 36) / 3, within(1e-6));
  }

  @Test
  void clipsAndTakesALearningRateForOneWeight() {
    train("batch", "--loss mse --label y --lr 9 --lr-for w*=0.5 --clip-norm 2").succeeds();

    assertThat(weight()).isCloseTo(0.5 * 2, within(1e-5));
  }

  @Test
  void scalesAndReshapesBytesFromSeveralFiles() {
    Tensor bytes = Tensor.of(new long[] {10, 20, 30}, 3, 1, 1).cast(DataType.UINT8);
    Path images = files.data("images-idx3-ubyte.gz", Map.of("images", bytes));

    train("batch", "--loss mse --label y --lr 0.01 --scale 1/10 --data", "x=" + images).succeeds();

    assertThat(weight()).isCloseTo(0.01 * (4 + 16 + 36) / 3, within(1e-6));
  }

  @Test
  void ignoredLabelsCountNeitherInTheLossNorInTheAccuracy() throws IOException {
    Path table = Files.writeString(folder.resolve("t.csv"), "a,b,k\n1,0,1\n0,1,9\n0,1,9\n");
    Path model = files.model("m.onnx", Fixtures.DENSE);
    String flags = "--loss cross-entropy --label k --ignore-label 9 --batch-size 2 --lr 0 --json";
    Object[] paths = {"train", model, "--data", table, "--validate", table, "--output", output};

    Outcome outcome =
        benday(Stream.of(paths, flags.split(" ", -1)).flatMap(Stream::of).toArray()).succeeds();

    // The one row that counts has logits [1, 2].
    JsonObject epoch = outcome.json().getAsJsonArray("epochs").get(0).getAsJsonObject();
    assertThat(epoch.get("loss").getAsDouble()).isCloseTo(Math.log1p(1 / Math.E), within(1e-6));
    assertThat(epoch.get("validationLoss")).isEqualTo(epoch.get("loss"));
    assertThat(epoch.get("validationAccuracy").getAsDouble()).isEqualTo(1);
  }

  @Test
  void scoresLogitsWhoseClassesComeLast() {
    String text =
        """
        input x: float32[batch,LENGTH,2]
        constant w: float32[2] = [1, 1]
        out = Mul(x, w)
        output out
        """;
    // Both tokens prefer class 1, by 1; along axis 1, each class would prefer position 0.
    Tensor logits = Tensor.of(new float[] {2, 3, 0, 1}, 1, 2, 2);
    Path tokens = files.data("t.npz", Map.of("x", logits, "y", Tensor.of(new long[] {1, 1}, 1, 2)));
    Map.of("tokens", "", "2", " --class-axis -1")
        .forEach(
            (length, axis) -> {
              Path model = files.model("lm" + length + ".onnx", text.replace("LENGTH", length));
              Object[] paths = {
                "train", model, "--data", tokens, "--validate", tokens, "--output", output
              };
              String[] flags =
                  ("--loss cross-entropy --label y --lr 0 --json" + axis).split(" ", -1);

              Outcome outcome =
                  benday(Stream.of(paths, flags).flatMap(Stream::of).toArray()).succeeds();

              JsonObject epoch = outcome.json().getAsJsonArray("epochs").get(0).getAsJsonObject();
              assertThat(epoch.get("loss").getAsDouble())
                  .isCloseTo(Math.log1p(1 / Math.E), within(1e-6));
              assertThat(epoch.get("validationAccuracy").getAsDouble()).isEqualTo(1);
            });
  }

  @Test
  void refusesValidationColumnsInAnotherOrder() throws IOException {
    Path table = Files.writeString(folder.resolve("t.csv"), "a,b,k\n1,0,1\n");
    Path swapped = Files.writeString(folder.resolve("v.csv"), "k,B,A\n1,0,1\n");
    Path model = files.model("m.onnx", Fixtures.DENSE);

    benday(
            "train",
            model,
            "--data",
            table,
            "--validate",
            swapped,
            "--output",
            output,
            "--loss=cross-entropy",
            "--label=k")
        .isRefused("v.csv", "another order");
  }

  @Test
  void drawsTheCurvesInAPageOfItsOwn() {
    Path page = folder.resolve("curves.html");
    Path odd = files.data("odd.npz", Map.of("<b>", Tensor.of(new float[] {2, 4, 6}, 3, 1)));

    train("batch", "--loss mse --label <b> --epochs 3 --report", page, "--data", odd).succeeds();

    assertThat(page)
        .content()
        .contains("Training loss by step", "Learning rate by step", "Mean loss by epoch")
        .contains("&lt;b&gt;")
        .doesNotContain("<script", "http", "NaN");
  }

  @Test
  void stopsWhenTheLossIsNotFiniteAndWritesNothing() {
    Outcome outcome = train("batch", "--loss mse --label y --lr 1e10 --epochs 20");

    assertThat(outcome.exitsWith(1).err()).contains("error: the loss is", "--lr");
    assertThat(output).doesNotExist();
  }

  @Test
  void checksItsFlagsBeforeItStarts() {
    train("batch", "--lr 0.1").isRefused("--loss");
    train("batch", "--loss mse").isRefused("--label");
    train("batch", "--loss hinge --label y").isRefused("hinge", "cross-entropy");
    train("batch", "--loss mse --label z").isRefused("'z'", "'y'");
    train("batch", "--loss mse --label y --optimizer newton").isRefused("newton", "sgd");
    train("batch", "--loss mse --label y --lr -1").isRefused("--lr");
    train("batch", "--loss mse --label y --optimizer adam --momentum 0.9").isRefused("--momentum");
    train("batch", "--loss mse --label y --schedule-factor 0.5").isRefused("--schedule-factor");
    train("batch", "--loss mse --label y --scale 1/0").isRefused("--scale", "1/255");
    train("batch", "--loss mse --label y --epochs 0").isRefused("--epochs");
    train("2", "--loss mse --label y --batch-size 3").isRefused("--batch-size", "2");
    train("4", "--loss mse --label y").isRefused("3 rows");
    assertThat(output).doesNotExist();
  }

  @Test
  void checksTheOutputPathBeforeItStarts() {
    Outcome outcome =
        benday(
            "train",
            files.model("line.onnx", LINE.formatted("batch")),
            "--data",
            data,
            "--loss",
            "mse",
            "--label",
            "y",
            "--output",
            folder.resolve("absent/trained.onnx"));

    outcome.isRefused("--output", "absent");
    assertThat(outcome.err()).doesNotContain("epoch");
  }
}
