package io.benday.spark;

import static io.benday.spark.Fixtures.IGNORED;
import static io.benday.spark.Fixtures.assertClose;
import static io.benday.spark.Fixtures.classifier;
import static io.benday.spark.Fixtures.frame;
import static io.benday.spark.Fixtures.trainedAlone;
import static io.benday.spark.Fixtures.weights;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.data.CheckpointFolder;
import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.session.Benday;
import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These run under Kryo, and the other tests under Spark's default serializer. */
class BendayEstimatorIT {
  private static final String DROPOUT =
      """
      constant ratio: float32[] = [0.3]
      constant on: bool[] = [true]
      h = Dropout(p, ratio, on)\
      """;
  private static final String FIRST_CHECKPOINT = "checkpoint-000001.benday";
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        Fixtures.spark("local[2]")
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static Training training(String rule) {
    return (benday, model, options) ->
        benday.training(
            model,
            Loss.crossEntropy("label", IGNORED),
            Optimizer.named(rule)
                .withLearningRate(0.05)
                .withWeightDecay(0.01)
                .withClipNorm(0.2)
                .withLossScale(4)
                .withSchedule(LearningRateSchedule.cosine(8).withWarmUp(2)),
            options);
  }

  private static BendayEstimator estimator(Model model, Training training) {
    return new BendayEstimator(BendayModel.of(model), training).setBatchSize(10);
  }

  private static double[] fitted(BendayEstimator estimator) {
    return weights(estimator.fit(frame(spark, 3)).model());
  }

  /** The last batch has 3 rows, so some tasks have none. Eight tasks make a tree of two levels. */
  @ParameterizedTest
  @CsvSource({
    "sgd,8",
    "adam,2",
    "adamw,3",
    "adamax,4",
    "lamb,2",
    "adagrad,1",
    "rmsprop,2",
    "adadelta,2"
  })
  void makesTheUpdatesOfOneProcess(String rule, int tasks) {
    Training training = training(rule);

    assertClose(
        fitted(estimator(classifier(), training).setReplicas(tasks).setShuffle(false).setEpochs(2)),
        weights(trainedAlone(classifier(), training, 10, 2, 1)));
  }

  @Test
  void eachTaskDropsWhatAMicroBatchWould() {
    Model model = classifier("batch", DROPOUT);

    assertClose(
        fitted(estimator(model, training("adam")).setReplicas(2).setShuffle(false)),
        weights(trainedAlone(model, training("adam"), 10, 1, 2)));
  }

  @Test
  void aShareMayHoldSeveralOfAFixedSize() {
    Model model = classifier("1", "h = Tanh(p)");

    assertClose(
        fitted(estimator(model, training("sgd")).setReplicas(3).setShuffle(false)),
        weights(trainedAlone(classifier(), training("sgd"), 10, 1, 1)));
  }

  @Test
  void theSeedAloneDecidesTheBatches() {
    BendayEstimator estimator =
        estimator(classifier(), training("sgd")).setEpochs(2).setReplicas(1);
    double[] first = weights(estimator.fit(frame(spark, 1)).model());

    assertClose(fitted(estimator.setReplicas(3)), first);
    assertThat(fitted(estimator.setSeed(1).setReplicas(1))).isNotEqualTo(first);
  }

  @Test
  void localStepsAverageWhatEachTaskLearnsAlone() {
    Training training =
        (benday, model, options) ->
            benday.training(
                model, Loss.crossEntropy("label", IGNORED), Optimizer.adam(0.1), options);
    int[][][] sharesByTask = {{{0, 6}, {12, 18}}, {{6, 12}, {18, 23}}};
    double[] sum = new double[weights(classifier()).length];
    double labels = 0;
    for (int[][] shares : sharesByTask) {
      try (TrainingSession task =
          training.open(Benday.onClassPath(), classifier(), SessionOptions.defaults())) {
        double weight =
            Arrays.stream(shares)
                .mapToDouble(share -> task.step(Fixtures.rows(share[0], share[1])).lossWeight())
                .sum();
        double[] own = weights(task.model());
        Arrays.setAll(sum, index -> sum[index] + weight * own[index]);
        labels += weight;
      }
    }
    double total = labels;

    assertClose(
        fitted(
            estimator(classifier(), training)
                .setBatchSize(12)
                .setReplicas(2)
                .setLocalSteps(2)
                .setShuffle(false)),
        Arrays.stream(sum).map(each -> each / total).toArray());
  }

  @Test
  void resumesWithinAnEpochToTheSameBits(@TempDir Path folder) {
    Model model = classifier("batch", DROPOUT);
    Training adam = training("adam");
    Training failsAtStep4 =
        (benday, start, options) -> {
          TrainingSession session = adam.open(benday, start, options);
          LearningRateSchedule sound = session.optimizer().schedule();
          session.setOptimizer(
              session
                  .optimizer()
                  .withSchedule(LearningRateSchedule.of(n -> n == 4 ? -1 : sound.factorAt(n))));
          return session;
        };
    BendayEstimator broken =
        estimator(model, failsAtStep4).setCheckpointFolder(folder).setCheckpointEvery(1);
    assertThatThrownBy(() -> fitted(broken.setEpochs(2))).hasMessageContaining("factor");
    try (CheckpointFolder written = CheckpointFolder.open(folder);
        TrainingSession alone = adam.open(Benday.onClassPath(), model, SessionOptions.defaults())) {
      alone.restoreState(written.latest(_ -> {}).orElseThrow().tensors());
      assertThat(alone.stepCount()).isEqualTo(4);
    }
    BendayEstimator resumed = estimator(model, adam).setEpochs(2).setCheckpointFolder(folder);

    assertThat(fitted(resumed)).containsExactly(fitted(estimator(model, adam).setEpochs(2)));
    assertThatThrownBy(() -> resumed.fit(frame(spark, 1).where("id > 0")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the data was 23 rows");
  }

  /** A release's checkpoint of step 3 goes on to the weights in the stage that it saved at 6. */
  @Test
  void opensWhatEachReleaseStored(@TempDir Path scratch) throws IOException {
    List<Path> releases = Releases.folders("spark", folder -> record(folder, scratch));

    assertThat(releases).isNotEmpty();
    for (Path release : releases) {
      Path checkpoints = Files.createTempDirectory(scratch, "checkpoints");
      Files.copy(release.resolve(FIRST_CHECKPOINT), checkpoints.resolve(FIRST_CHECKPOINT));
      BendayModel saved = BendayModel.load(release.resolve("stage").toString());

      assertClose(
          fitted(releasedRun(release).setCheckpointFolder(checkpoints)), weights(saved.model()));
      try (Stream<Path> files = Files.list(checkpoints)) {
        assertThat(files.map(file -> file.getFileName().toString()))
            .as("only the second epoch ran")
            .contains(FIRST_CHECKPOINT);
      }
      assertClose(
          Fixtures.column(saved.transform(frame(spark, 1)), "logits"),
          Fixtures.scoredAlone(saved.model()));
    }
  }

  private static BendayEstimator releasedRun(Path release) {
    Model model = Onnx.read(release.resolve("model.onnx"));
    return estimator(model, training("adam")).setReplicas(2).setEpochs(2);
  }

  private static void record(Path release, Path scratch) throws IOException {
    Onnx.write(classifier("batch", DROPOUT), release.resolve("model.onnx"));
    Path checkpoints = scratch.resolve("recorded");
    BendayModel trained =
        releasedRun(release).setCheckpointFolder(checkpoints).fit(frame(spark, 3));
    trained.setOutputCol("y", "logits").save(release.resolve("stage").toString());
    Files.copy(checkpoints.resolve(FIRST_CHECKPOINT), release.resolve(FIRST_CHECKPOINT));
  }

  @Test
  void badDataIsReportedAsInOneProcess() {
    BendayEstimator estimator = estimator(classifier(), training("sgd"));

    assertThatThrownBy(() -> estimator.fit(frame(spark, 1).selectExpr("x", "0.5 label")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("column 'label' holds 0.5");
    assertThatThrownBy(() -> estimator.fit(frame(spark, 1).limit(0)))
        .hasMessageContaining("too few rows");
    assertThatThrownBy(
            () -> estimator.fit(spark.sql("SELECT array(float('NaN'), 1, 1) x, 1 label")))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("the loss is NaN");
  }
}
