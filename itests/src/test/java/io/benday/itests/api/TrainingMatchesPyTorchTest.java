package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Model;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Expected weights are PyTorch's, in float64, after steps on batches of 4, 4 and 3 rows. */
@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class TrainingMatchesPyTorchTest {
  private static final int[] BATCH_ROWS = {4, 4, 3};

  @Parameter String device;

  private double[] trained(Model model, Loss loss, Optimizer optimizer) {
    try (TrainingSession session =
        Fixtures.BENDAY.training(model, loss, optimizer, Fixtures.on(device))) {
      TensorType x = (TensorType) session.inputs().getFirst().type();
      TensorType y = (TensorType) session.inputs().getLast().type();
      for (int step = 0; step < BATCH_ROWS.length; step++) {
        int rows = BATCH_ROWS[step];
        Tensor features = Fixtures.wave(10 + step, x.shape().withDim(0, rows).dims());
        session.step(Map.of("x", features, "y", labels(y.dataType(), step, rows)));
      }
      return session.weights().values().stream()
          .flatMapToDouble(weight -> Arrays.stream(weight.toDoubleArray()))
          .toArray();
    }
  }

  private static Tensor labels(DataType dataType, int step, int rows) {
    if (dataType == DataType.INT64) {
      return Tensor.of(new long[] {0, 1, 0, 1}).rows(0, rows);
    }
    Tensor targets = Fixtures.wave(20 + step, rows, 2);
    targets.mapFrom(targets, value -> value + 0.5);
    return targets;
  }

  private static void assertClose(double[] actual, String expected) {
    double[] numbers =
        Arrays.stream(expected.strip().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
    assertThat(actual).containsExactly(numbers, within(1e-5));
  }

  @Test
  void sgdWithSquaredError() {
    assertClose(
        trained(Fixtures.mlp(), Loss.mse("y"), Optimizer.sgd(0.1)),
        """
        0.424379 0.216778 0.502112 -0.274178 0.030933 -0.229934 0.387620 -0.353235
        0.138166 -0.420212 -0.234643 -0.322953 -0.167605 -0.066610
        """);
  }

  @Test
  void dampenedMomentumAndDecayWithCrossEntropy() {
    Optimizer sgd = Optimizer.sgd(0.1).withMomentum(0.9).withDampening(0.5).withWeightDecay(0.1);
    assertClose(
        trained(Fixtures.mlp(), Loss.crossEntropy("y"), sgd),
        """
        0.398041 0.203748 0.480615 -0.267527 0.009312 -0.225818 0.439079 -0.253774
        0.063418 -0.475048 -0.167999 -0.258004 -0.361322 -0.265366
        """);
  }

  @Test
  void nesterovWithAbsoluteError() {
    assertClose(
        trained(
            Fixtures.mlp(), Loss.l1("y"), Optimizer.sgd(0.1).withMomentum(0.9).withNesterov(true)),
        """
        0.428518 0.217330 0.517001 -0.269328 0.037330 -0.227823 0.324774 -0.437132
        0.211711 -0.358810 -0.293719 -0.371634 0.024049 0.127107
        """);
  }

  @Test
  void adamWithBinaryCrossEntropy() {
    assertClose(
        trained(Fixtures.mlp(), Loss.bce("y"), Optimizer.adam(0.05).withWeightDecay(0.1)),
        """
        0.273954 0.066902 0.349132 -0.132290 -0.096732 -0.087899 0.321724 -0.240189
        0.143094 -0.354568 -0.231817 -0.121299 -0.255033 -0.203922
        """);
  }

  @Test
  void adamW() {
    assertClose(
        trained(
            Fixtures.mlp(),
            Loss.crossEntropy("y"),
            Optimizer.adamW(0.05).withBetas(0.8, 0.9).withEps(1e-3)),
        """
        0.372046 0.162676 0.515829 -0.251722 -0.060592 -0.303417 0.480494 -0.195408
        0.018421 -0.447178 -0.148954 -0.294773 -0.371318 -0.281446
        """);
  }

  @Test
  void aConvNet() {
    assertClose(
        trained(Fixtures.convNet(), Loss.crossEntropy("y"), Optimizer.sgd(0.1).withMomentum(0.9)),
        """
        0.334803 0.301908 0.500736 -0.258037 0.025071 -0.243234 -0.299815 0.254192
        0.353800 -0.259400 0.154588 -0.426169 -0.128419 -0.188807 -0.468839 0.499546
        0.491120 -0.500296 -0.565449 0.237354 -0.160226 0.416043 0.188152 0.477812
        -0.026135 0.399048 -0.275617 -0.378127
        """);
  }
}
