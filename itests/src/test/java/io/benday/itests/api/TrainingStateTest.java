package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.NonFiniteLossException;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.session.Builder;
import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class TrainingStateTest {
  private static final Map<String, Tensor> BATCH =
      Map.of("x", Fixtures.wave(0, 4, 3), "y", Fixtures.wave(1, 4, 2));

  @Parameter String device;

  private TrainingSession open(Model model, Optimizer optimizer) {
    return Fixtures.BENDAY.training(model, Loss.mse("y"), optimizer, Fixtures.on(device));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sgd", "adam", "adamw", "adamax", "lamb", "adagrad", "rmsprop", "adadelta"})
  void aRestoredSessionGoesOnBitForBit(String rule) {
    Builder b = Fixtures.BENDAY.builder(Fixtures.mlp());
    Value ratio = b.constant(Tensor.scalar(DataType.FLOAT32, 0.3));
    b.output(
        "dropped",
        b.apply(
            "Dropout", b.removeOutput("out"), ratio, b.constant(Tensor.scalar(DataType.BOOL, 1))));
    Optimizer optimizer =
        Optimizer.named(rule).withSchedule(LearningRateSchedule.cosine(5).withWarmUp(1));
    try (TrainingSession first = open(b.build(), optimizer);
        TrainingSession second = open(b.build(), optimizer)) {
      first.step(BATCH);
      first.step(BATCH);
      second.restoreState(first.state());
      assertThat(second.stepCount()).isEqualTo(2);
      assertThat(second.learningRate()).isEqualTo(first.learningRate());
      assertThat(second.step(BATCH).loss()).isEqualTo(first.step(BATCH).loss());
      assertThat(Fixtures.flat(second.state())).isEqualTo(Fixtures.flat(first.state()));
    }
  }

  @Test
  void refusesTheStateOfAnotherOptimizerOrModel() {
    try (TrainingSession adam = open(Fixtures.mlp(), Optimizer.adam(1));
        TrainingSession adamW = open(Fixtures.mlp(), Optimizer.adamW(1));
        TrainingSession other = open(Fixtures.convNet(), Optimizer.adam(1))) {
      double[] before = Fixtures.flat(adam.state());
      adamW.step(BATCH);
      assertThatThrownBy(() -> adam.restoreState(adamW.state()))
          .hasMessageContainingAll("lacks adam.mean___w1", "extra adamw.");
      assertThatThrownBy(() -> adam.restoreState(other.state()))
          .hasMessageContaining("w1 as float32[2,1,2,2] instead of float32[3,2]");
      assertThat(Fixtures.flat(adam.state())).isEqualTo(before);
    }
  }

  @Test
  void aChangeOfVelocityScalingOrLossScaleLeavesTheUpdateAsItIs() {
    Optimizer plain = Optimizer.sgd(0.1).withMomentum(0.9);
    try (TrainingSession expected = open(Fixtures.mlp(), plain);
        TrainingSession scaled = open(Fixtures.mlp(), plain)) {
      for (double scale : new double[] {1, 8, 0.25}) {
        scaled.setOptimizer(plain.withVelocityScaling(scale).withLossScale(100 * scale));
        scaled.step(BATCH);
        expected.step(BATCH);
      }
      assertThat(Fixtures.flat(scaled.weights()))
          .containsExactly(Fixtures.flat(expected.weights()), within(1e-6));
    }
  }

  @Test
  void anOptimizerThatComesBackStartsAfresh() {
    Optimizer adam = Optimizer.adam(0.1);
    try (TrainingSession used = open(Fixtures.mlp(), adam);
        TrainingSession fresh = open(Fixtures.mlp(), adam)) {
      used.step(BATCH);
      used.setOptimizer(Optimizer.sgd(1));
      used.setOptimizer(adam);
      fresh.setWeights(used.weights());
      assertThat(firstMove(used)).isEqualTo(firstMove(fresh));
    }
  }

  @Test
  void aFirstStepHasTheLengthThatItsFormulaGives() {
    try (TrainingSession adam =
            open(Fixtures.mlp(), Optimizer.adam(0.1).withBiasCorrection(false));
        TrainingSession lamb = open(Fixtures.mlp(), Optimizer.lamb(0.1))) {
      assertThat(firstMove(adam)).isCloseTo(0.1 * 0.1 / Math.sqrt(0.001), within(1e-4));
      lamb.setWeights(Map.of("b2", Tensor.of(new float[2])));
      assertThat(firstMove(lamb)).as("a weight of norm 0").isCloseTo(0.1, within(1e-4));
    }
  }

  private static double firstMove(TrainingSession session) {
    double before = session.weights().get("b2").getDouble(0);
    session.step(BATCH);
    return Math.abs(session.weights().get("b2").getDouble(0) - before);
  }

  @Test
  void constantsRefuseToChangeAndAtZeroKeepNoState() {
    Optimizer sgd = Optimizer.sgd(0.1).withMomentum(0).withConstant("momentum");
    try (TrainingSession session = open(Fixtures.mlp(), sgd)) {
      assertThat(session.state().keySet()).noneMatch(name -> name.contains("velocity"));
      session.setOptimizer(sgd.withLearningRate(0.2));
      assertThatThrownBy(() -> session.setOptimizer(sgd.withMomentum(0.9)))
          .hasMessageContaining("momentum was declared constant");
      assertThatThrownBy(() -> session.setOptimizer(sgd.withLearningRate(1, "v*")))
          .hasMessageContaining("'v*' matches no weight");
      assertThat(session.learningRate()).isEqualTo(0.2);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aLossThatIsNotFiniteCanStopTheStep(int microBatches) {
    SessionOptions options =
        Fixtures.on(device).withStopOnNonFiniteLoss(true).withAccumulation(microBatches);
    Tensor spoiled = Fixtures.wave(0, 4, 3);
    spoiled.setDouble(11, Double.NaN);
    try (TrainingSession session =
        Fixtures.BENDAY.training(Fixtures.mlp(), Loss.mse("y"), Optimizer.adam(0.1), options)) {
      session.step(BATCH);
      double[] before = Fixtures.flat(session.state());
      assertThatThrownBy(() -> session.step(Map.of("x", spoiled, "y", BATCH.get("y"))))
          .isInstanceOf(NonFiniteLossException.class);
      assertThat(Fixtures.flat(session.state())).isEqualTo(before);
      assertThat(session.step(BATCH).loss()).isFinite();
    }
  }

  @Test
  void halfPrecisionWeightsAreUpdatedInSinglePrecision() {
    Model model =
        Fixtures.parse(
            "input x: float16[n,2]\nconstant w: float16[2] = [1, 1]\nout = Mul(x, w)\noutput out");
    try (TrainingSession session = open(model, Optimizer.adam(0.25))) {
      session.step(
          Map.of(
              "x",
              Tensor.of(new float[] {1, 0}, 1, 2).cast(DataType.FLOAT16),
              "y",
              Tensor.of(new float[2], 1, 2)));
      assertThat(Fixtures.flat(session.weights())).containsExactly(0.75, 1);
    }
  }
}
