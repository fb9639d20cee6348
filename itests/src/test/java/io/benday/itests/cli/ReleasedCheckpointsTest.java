package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.data.Checkpoint;
import io.benday.data.TensorFiles;
import io.benday.onnx.Onnx;
import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A release's checkpoint goes on to the weights that the release itself reached unbroken. */
@ParameterizedClass
@MethodSource("releases")
class ReleasedCheckpointsTest {
  private static final List<String> RULES =
      List.of("sgd", "adam", "adamw", "adamax", "lamb", "adagrad", "rmsprop", "adadelta");
  private static final String FLAGS =
      """
      --loss cross-entropy --label y --batch-size 4 --optimizer adamw --lr 0.02 --seed 7 \
      --clip-norm 2 --schedule cosine --warm-up-steps 3 --epochs 2 --checkpoint-every 5\
      """;

  /** Checkpoints come after steps 5, 8, 10, 15 and 16, and an epoch has 8. */
  private static final String WITHIN_AN_EPOCH = "checkpoint-000004.benday";

  @Parameter Path release;

  static List<Path> releases() throws IOException {
    return Releases.folders("checkpoints", ReleasedCheckpointsTest::write);
  }

  private static void write(Path folder) throws IOException {
    Path checkpoints = new NoisyRun(folder).checkpoints();
    train(folder, checkpoints, folder.resolve("trained.onnx")).succeeds();
    Files.move(checkpoints.resolve(WITHIN_AN_EPOCH), folder.resolve(WITHIN_AN_EPOCH));
    try (Stream<Path> rest = Files.walk(checkpoints)) {
      for (Path file : rest.toList().reversed()) {
        Files.delete(file);
      }
    }
    for (String rule : RULES) {
      try (TrainingSession session = open(folder, rule)) {
        takeTwoSteps(folder, session);
        Checkpoint.of(session.state(), Map.of("rule", rule))
            .write(folder.resolve(rule + ".benday"));
        takeTwoSteps(folder, session);
        TensorFiles.write(session.weights(), folder.resolve(rule + "-later.safetensors"));
      }
    }
  }

  private static Outcome train(Path release, Path checkpoints, Path output) {
    Object[] files = {
      "train",
      release.resolve("model.onnx"),
      "--data",
      release.resolve("data.npz"),
      "--checkpoint",
      checkpoints,
      "--resume",
      "--output",
      output
    };
    return benday(Stream.of(files, FLAGS.split(" ", -1)).flatMap(Stream::of).toArray());
  }

  private static TrainingSession open(Path release, String rule) {
    Optimizer optimizer =
        Optimizer.named(rule).withLearningRate(0.1).withSchedule(LearningRateSchedule.cosine(8));
    return TrainingSession.open(
        Onnx.read(release.resolve("model.onnx")),
        Loss.crossEntropy("y"),
        rule.equals("sgd") || rule.equals("rmsprop") ? optimizer.withMomentum(0.9) : optimizer);
  }

  private static void takeTwoSteps(Path release, TrainingSession session) {
    Map<String, Tensor> data = TensorFiles.read(release.resolve("data.npz"));
    Map<String, Tensor> batch =
        Map.of("x", data.get("x").cast(DataType.FLOAT32), "y", data.get("y"));
    session.step(batch);
    session.step(batch);
  }

  @Test
  void theCommandLineResumesWithinAnEpoch(@TempDir Path folder) throws IOException {
    Files.copy(release.resolve(WITHIN_AN_EPOCH), folder.resolve(WITHIN_AN_EPOCH));

    Outcome resumed = train(release, folder, folder.resolve("resumed.onnx"));

    assertThat(resumed.succeeds().err()).contains("resuming after batch 7 of epoch 2");
    assertClose(
        initializers(folder.resolve("resumed.onnx")),
        initializers(release.resolve("trained.onnx")));
  }

  @Test
  void everyOptimizersStateIsRestored() {
    for (String rule : RULES) {
      Checkpoint checkpoint = Checkpoint.read(release.resolve(rule + ".benday"));
      assertThat(checkpoint.properties()).containsEntry("rule", rule);
      try (TrainingSession session = open(release, rule)) {
        session.restoreState(checkpoint.tensors());
        takeTwoSteps(release, session);

        assertClose(
            session.weights(), TensorFiles.read(release.resolve(rule + "-later.safetensors")));
      }
    }
  }

  private static Map<String, Tensor> initializers(Path model) {
    Map<String, Tensor> found = new HashMap<>();
    Onnx.read(model)
        .graph()
        .sources()
        .forEach(value -> value.initializer().ifPresent(data -> found.put(value.name(), data)));
    return found;
  }

  /** Other machines and later kernels may round differently. */
  private static void assertClose(Map<String, Tensor> actual, Map<String, Tensor> expected) {
    assertThat(actual).containsKey("w").containsOnlyKeys(expected.keySet());
    expected.forEach(
        (name, tensor) ->
            assertThat(actual.get(name).toDoubleArray())
                .as(name)
                .containsExactly(tensor.toDoubleArray(), within(2e-5)));
  }
}
