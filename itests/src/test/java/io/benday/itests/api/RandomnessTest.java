package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Collections;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dropout and the other random ops, through sessions. */
class RandomnessTest {
  private static final int SIZE = 4096;
  private static final Tensor ONES = Tensor.filled(TensorType.of(DataType.FLOAT32, 1, SIZE), 1);
  private static final Map<String, Tensor> BATCH = Map.of("x", ONES);
  private static final String QUARTER = "y, mask = Dropout(h, ratio, on)";

  /** The loss sums y, so that a step of SGD at rate 1 takes the mask's factors off w. */
  private static Model model(String nodes) {
    Graph graph =
        GraphText.parse(
            """
            input x: float32[n,4096]
            constant w: float32[4096] = %s
            constant ratio: float32[] = [0.25]
            constant on: bool[] = [true]
            h = Mul(x, w)
            %s
            loss = ReduceSum(y) keepdims=0
            output y
            output loss
            """
                .formatted(Collections.nCopies(SIZE, 1), nodes));
    graph.findValue("mask").ifPresent(graph::addOutput);
    graph.findValue("z").ifPresent(graph::addOutput);
    return Model.of(graph);
  }

  private static TrainingSession train(String nodes, double rate, SessionOptions options) {
    return Fixtures.BENDAY.training(
        model(nodes), Loss.tensor("loss"), Optimizer.sgd(rate), options);
  }

  private static float[] firstStep(String nodes, SessionOptions options) {
    try (TrainingSession session = train(nodes, 0, options)) {
      return session.step(BATCH).floats("y");
    }
  }

  private static double mean(float[] values, DoubleUnaryOperator term) {
    return IntStream.range(0, SIZE).mapToDouble(i -> term.applyAsDouble(values[i])).sum() / SIZE;
  }

  /** Independent masks that drop a quarter differ in 3/8 of their places. */
  private static void assertIndependent(float[] first, float[] second) {
    long differing = IntStream.range(0, SIZE).filter(i -> first[i] != second[i]).count();
    assertThat((double) differing / SIZE).isCloseTo(0.375, within(0.04));
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void dropsAndScalesAndTheGradientHasTheSameMask(String device) {
    try (TrainingSession session = train(QUARTER, 1, Fixtures.on(device))) {
      Outputs step = session.step(BATCH);
      float[] y = step.floats("y");
      float[] w = session.weights().get("w").toFloatArray();
      assertThat(mean(y, v -> v == 0 ? 1 : 0)).isCloseTo(0.25, within(0.03));
      for (int i = 0; i < SIZE; i++) {
        assertThat(y[i]).isEqualTo(step.tensor("mask").getBoolean(i) ? 4f / 3 : 0);
        assertThat(w[i]).isEqualTo(1 - y[i]);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void masksDependOnNeitherDeviceNorPasses(String device) {
    SessionOptions plain =
        Fixtures.on("reference")
            .withPatterns(Patterns.of(PatternLevel.NONE))
            .with("enableConstantFolding", "false");
    assertThat(firstStep(QUARTER, Fixtures.on(device))).isEqualTo(firstStep(QUARTER, plain));
  }

  @Test
  void masksDifferByStepNodeAndSeed() {
    String two = QUARTER + "\nz = Dropout(h, ratio, on)";
    try (TrainingSession session = train(two, 0, Fixtures.on("cpu"))) {
      Outputs first = session.step(BATCH);
      assertIndependent(first.floats("y"), first.floats("z"));
      assertIndependent(first.floats("y"), session.step(BATCH).floats("y"));
      assertIndependent(first.floats("y"), firstStep(two, Fixtures.on("cpu").with("seed", "-1")));
    }
  }

  @Test
  void masksDifferByMicroBatch() {
    Tensor twoRows = Tensor.filled(TensorType.of(DataType.FLOAT32, 2, SIZE), 1);
    try (TrainingSession session = train(QUARTER, 0, Fixtures.on("cpu").withAccumulation(2))) {
      Tensor y = session.step(Map.of("x", twoRows)).tensor("y");
      assertIndependent(y.rows(0, 1).toFloatArray(), y.rows(1, 2).toFloatArray());
    }
  }

  @Test
  void aNodesOwnSeedReplacesTheSessions() {
    SessionOptions cpu = Fixtures.on("cpu");
    float[] seeded = firstStep(QUARTER + " seed=5", cpu);
    assertThat(firstStep(QUARTER + " seed=5", cpu.with("seed", "9"))).isEqualTo(seeded);
    assertIndependent(seeded, firstStep(QUARTER + " seed=6", cpu));
  }

  @Test
  void aResumedRunDrawsWhatAnUnbrokenOneDoesHoweverOftenThatWasEvaluated() {
    String noisy = "noise = RandomUniformLike(h)\ny = Mul(h, noise)";
    try (TrainingSession unbroken = train(noisy, 0, Fixtures.on("cpu").with("seed", "3"));
        TrainingSession resumed = train(noisy, 0, Fixtures.on("reference"))) {
      unbroken.step(BATCH);
      unbroken.evaluate(BATCH);
      resumed.restoreState(unbroken.state());
      unbroken.evaluate(BATCH);
      assertThat(resumed.step(BATCH).floats("y")).isEqualTo(unbroken.step(BATCH).floats("y"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {QUARTER, "y = Dropout@10(h) ratio=0.25", "y = Dropout@6(h) ratio=0.25"})
  void evaluationAndTheSavedModelDropNothing(String node) {
    try (TrainingSession session = train(node, 0, Fixtures.on("cpu"));
        InferenceSession saved = InferenceSession.open(session.model())) {
      assertThat(session.step(BATCH).floats("y")).containsOnly(0, 4f / 3);
      assertThat(session.evaluate(BATCH).floats("y")).containsOnly(1);
      assertThat(saved.run(BATCH).floats("y")).containsOnly(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"y = Dropout(h, ratio)", "y = Dropout@6(h) is_test=1"})
  void aNodeThatWasExportedSwitchedOffStaysOff(String node) {
    assertThat(firstStep(node, Fixtures.on("cpu"))).containsOnly(1);
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void theRatioAndTheModeMayBeFed(String device) {
    Model model = model("input p: float32[]\ninput mode: bool[]\ny = Dropout(h, p, mode)");
    Tensor half = Tensor.scalar(DataType.FLOAT32, 0.5);
    try (InferenceSession session = Fixtures.BENDAY.inference(model, Fixtures.on(device))) {
      Tensor on = Tensor.scalar(DataType.BOOL, 1);
      Tensor off = Tensor.scalar(DataType.BOOL, 0);
      assertThat(session.run(Map.of("x", ONES, "p", half, "mode", on)).floats("y"))
          .containsOnly(0, 2);
      assertThat(session.run(Map.of("x", ONES, "p", half, "mode", off)).floats("y"))
          .containsOnly(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "RandomNormalLike(h) mean=1.0 scale=2.0 | 1 | 4 | 3",
        "RandomNormal() shape=[1,4096] | 0 | 1 | 3",
        "RandomUniformLike(h) low=-1.0 high=5.0 | 2 | 3 | 1.8",
        "RandomUniform() shape=[1,4096] seed=1.5 | 0.5 | 0.0833 | 1.8",
        "Bernoulli(chances) | 0.25 | 0.1875 | 2.33"
      })
  void drawsHaveTheirDistributionsMoments(
      String draw, double mean, double variance, double kurtosis) {
    String nodes = "chances = Mul(h, ratio)\nnoise = " + draw + "\ny = Mul(h, noise)";
    for (String device : Fixtures.devices()) {
      float[] y = firstStep(nodes, Fixtures.on(device));
      DoubleUnaryOperator standard = v -> (v - mean) / Math.sqrt(variance);
      assertThat(mean(y, standard)).isCloseTo(0, within(0.06));
      assertThat(mean(y, standard.andThen(v -> v * v))).isCloseTo(1, within(0.1));
      assertThat(mean(y, standard.andThen(v -> Math.pow(v, 4)))).isCloseTo(kurtosis, within(0.5));
    }
  }
}
