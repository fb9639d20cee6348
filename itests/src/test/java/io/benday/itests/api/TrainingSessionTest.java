package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.InvalidInputException;
import io.benday.error.RunCancelledException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.TrainingSession;
import io.benday.session.ValueInfo;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class TrainingSessionTest {
  /** With x = 1 and a label of 0, the squared error is w w, and its gradient 2 w. */
  private static final String LINE =
      "input x: float32[n,1]\nconstant w: float32[1,1] = [4]\ny = MatMul(x, w)\noutput y";

  private static final Tensor ONE = Tensor.of(new float[] {1}, 1, 1);
  private static final Map<String, Tensor> BATCH =
      Map.of("x", ONE, "y", Tensor.of(new float[1], 1, 1));

  @Parameter String device;

  private TrainingSession open(Model model, Loss loss, String... frozen) {
    return Fixtures.BENDAY.training(
        model, loss, Optimizer.sgd(0.25), Fixtures.on(device).withFrozen(frozen));
  }

  private static double weight(TrainingSession session, String name) {
    return session.weights().get(name).getDouble(0);
  }

  @Test
  void evaluatesAndSavesTheCurrentWeights(@TempDir Path folder) {
    Path file = folder.resolve("trained.onnx");
    try (TrainingSession session = open(Fixtures.parse(LINE), Loss.mse("y"))) {
      assertThat(session.evaluate(Map.of("x", ONE)).floats()).containsExactly(4);
      Outputs step = session.step(BATCH);
      assertThat(step.asMap().keySet()).containsExactly("loss", "y");
      assertThat(step.loss()).isEqualTo(16);
      assertThat(session.evaluate(Map.of("x", ONE)).floats()).containsExactly(2);
      assertThat(session.evaluate(BATCH).loss()).isEqualTo(4);
      session.save(file);
      session.setWeights(Map.of("w", Tensor.of(new float[] {10}, 1, 1)));
      assertThat(session.evaluate(BATCH).floats()).containsExactly(10);
      assertThat(session.step(BATCH).loss()).isEqualTo(100);
    }
    try (InferenceSession saved = InferenceSession.open(file)) {
      assertThat(saved.inputs()).extracting(ValueInfo::name).containsExactly("x");
      assertThat(saved.run(ONE).floats("y")).containsExactly(2);
    }
  }

  @Test
  void theOptimizerMayChangeBetweenSteps() {
    try (TrainingSession session = open(Fixtures.parse(LINE), Loss.mse("y"))) {
      session.step(BATCH);
      session.setOptimizer(Optimizer.sgd(0.125));
      session.step(BATCH);
      assertThat(weight(session, "w")).isEqualTo(1.5);
      session.setOptimizer(Optimizer.sgd(0.25).withWeightDecay(1));
      session.step(BATCH);
      assertThat(weight(session, "w")).isEqualTo(1.5 - 0.25 * (3 + 1.5));
    }
  }

  @Test
  void aRefusedStepChangesNothing() {
    try (TrainingSession session = open(Fixtures.parse(LINE), Loss.mse("y"))) {
      Map<String, Tensor> tooFewLabels = Map.of("x", Fixtures.wave(0, 3, 1), "y", ONE);
      assertThatThrownBy(() -> session.step(tooFewLabels))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("'x' float32[3,1]", "'y' float32[1,1]");
      assertThatThrownBy(() -> session.step(BATCH, Duration.ZERO))
          .isInstanceOf(RunCancelledException.class);
      assertThat(weight(session, "w")).isEqualTo(4);
    }
  }

  @Test
  void trainsOnlyUnfrozenFloatInitializersWithAxesThatReachTheLoss() {
    Model model =
        Fixtures.parse(
            """
            input listed: float32[1]
            constant w: float32[1] = [4]
            constant frozen.a: float32[1] = [1]
            constant half: float32[] = [0.5]
            constant shaped: float32[1] = [9]
            constant aside: float32[1] = [9]
            a = Mul(w, listed)
            b = Mul(a, frozen.a)
            c = Mul(b, half)
            shape = Shape(shaped)
            cost = Reshape(c, shape)
            other = Add(cost, aside)
            output other
            """);
    model
        .graph()
        .redefine(model.graph().value("listed"), Value.Kind.INPUT, Tensor.of(new float[] {2}));
    try (TrainingSession session = open(model, Loss.tensor("cost"), "frozen.*")) {
      assertThat(session.step(Map.of()).loss()).isEqualTo(4);
      assertThat(session.weights().keySet()).containsExactly("listed", "w");
      assertThat(weight(session, "w")).isEqualTo(3.75);
      Graph saved = session.model().graph();
      assertThat(saved.outputs()).extracting(Graph.Output::name).containsExactly("other");
      assertThat(saved.inputs().getFirst().initializer().orElseThrow().getDouble(0)).isEqualTo(1.5);
    }
    assertThat(model.graph().value("w").constant().orElseThrow().getDouble(0)).isEqualTo(4);
  }

  @Test
  void saysWhenThereIsNothingToTrainOrFreeze() {
    Model line = Fixtures.parse(LINE);
    assertThatThrownBy(() -> open(line, Loss.mse("y"), "*"))
        .hasMessageContaining("nothing to train");
    assertThatThrownBy(() -> open(line, Loss.mse("y"), "v*"))
        .hasMessageContaining("'v*' matches no");
    assertThatThrownBy(() -> open(line, Loss.tensor("cost")))
        .hasMessageContaining("no value named 'cost'");
  }

  @Test
  void runningStatisticsMoveWithoutAGradientAndServeInference() {
    Model model =
        Fixtures.parse(
            """
            input x: float32[n,1]
            constant scale: float32[1] = [1]
            constant bias: float32[1] = [0]
            constant mean: float32[1] = [0]
            constant variance: float32[1] = [1]
            y, m, v = BatchNormalization(x, scale, bias, mean, variance) training_mode=1 momentum=0.5
            output y
            """);
    try (TrainingSession session = open(model, Loss.mse("x"))) {
      session.step(Map.of("x", Tensor.of(new float[] {3, 5}, 2, 1)));
      assertThat(weight(session, "mean")).isEqualTo(2);
      assertThat(weight(session, "bias")).isCloseTo(2, within(1e-5));
      Tensor atTheMean = Tensor.of(new float[] {2, 2}, 2, 1);
      assertThat(session.evaluate(Map.of("x", atTheMean)).floats())
          .containsExactly(new float[] {2, 2}, within(1e-5f));
      assertThat(weight(session, "mean")).isEqualTo(2);
      Node saved = session.model().graph().nodes().getFirst();
      assertThat(saved.attributes().has("training_mode")).isFalse();
      assertThat(saved.outputs()).extracting(Value::name).containsExactly("y");
    }
  }
}
