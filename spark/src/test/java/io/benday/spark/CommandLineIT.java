package io.benday.spark;

import static io.benday.spark.Fixtures.assertClose;
import static io.benday.spark.Fixtures.weights;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.data.TensorFiles;
import io.benday.onnx.Onnx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code bin/benday} with {@code --spark} and without, on a model that needs a plug-in. */
class CommandLineIT {
  private static final String TRAIN =
      "train model.onnx --data data.npz --loss cross-entropy --label label --ignore-label -100"
          + " --optimizer adamw --lr 0.05 --clip-norm 0.2 --schedule cosine --schedule-steps 9"
          + " --batch-size 10 --seed 3 ";

  private final Path folder;

  CommandLineIT(@TempDir Path folder) {
    this.folder = folder;
    Onnx.write(Fixtures.withCustomOp(), folder.resolve("model.onnx"));
    TensorFiles.write(Fixtures.rows(0, Fixtures.ROWS), folder.resolve("data.npz"));
  }

  private String benday(int status, Map<String, String> environment, String line)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Fixtures.ROOT.resolve("distribution/target/benday/bin/benday").toString());
    command.addAll(List.of(line.split(" ", -1)));
    command.addAll(List.of("--plugin", Fixtures.STAR_RELU.toString()));
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("BENDAY_SPARK_JAR", Fixtures.JAR.toString());
    builder.environment().put("BENDAY_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    builder.environment().putAll(environment);
    int found = builder.start().waitFor();
    String printed = Files.readString(log);
    assertThat(found).as(printed).isEqualTo(status);
    return printed;
  }

  private String benday(String line) throws IOException, InterruptedException {
    return benday(0, Map.of(), line);
  }

  @Test
  void trainingResumesACheckpointAndEndsAsOneProcessDoes() throws Exception {
    benday(TRAIN + "--epochs 3 --output alone.onnx");
    benday(TRAIN + "--epochs 1 --output first.onnx --checkpoint run");

    String printed =
        benday(
            TRAIN
                + "--epochs 3 --output shared.onnx --checkpoint run --resume --accept-changes"
                + " --spark local[2] --replicas 3");

    assertThat(printed.lines()).hasSizeLessThan(10).anyMatch(line -> line.contains("resuming"));
    assertClose(
        weights(Onnx.read(folder.resolve("shared.onnx"))),
        weights(Onnx.read(folder.resolve("alone.onnx"))));
  }

  @Test
  void runningSendsThePluginToAnExecutor() throws Exception {
    benday("run model.onnx --inputs data.npz --output alone.npy");
    benday("run model.onnx --inputs data.npz --output shared.npy --spark local-cluster[1,2,1024]");

    assertClose(
        TensorFiles.readOne(folder.resolve("shared.npy")).toDoubleArray(),
        TensorFiles.readOne(folder.resolve("alone.npy")).toDoubleArray());
  }

  @Test
  void theDistributionSaysWhatItLacks() throws Exception {
    String run = "run model.onnx --inputs data.npz --spark local";

    assertThat(benday(2, Map.of("BENDAY_SPARK_JAR", ""), run)).contains("-pl spark");
    assertThat(benday(2, Map.of("SPARK_HOME", "", "BENDAY_SPARK_HOME", ""), run))
        .contains("set SPARK_HOME");
  }
}
