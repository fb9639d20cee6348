package io.benday.itests.gradients;

import static io.benday.itests.gradients.Samples.longs;
import static io.benday.itests.gradients.Samples.positive;
import static io.benday.itests.gradients.Samples.spread;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElementwiseGradientsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Neg",
        "Abs",
        "Sign",
        "Relu",
        "Exp",
        "Reciprocal",
        "Sin",
        "Cos",
        "Floor",
        "Ceil",
        "Round",
        "Tanh",
        "Sigmoid",
        "Erf",
        "Gelu",
        "HardSigmoid",
        "HardSwish",
        "LeakyRelu",
        "ThresholdedRelu",
        "Elu",
        "Selu",
        "Celu",
        "Softplus",
        "Softsign",
        "Mish",
        "Swish"
      })
  void unary(String op) {
    OpCheck.of(op).opset(24).on(spread(3, 5)).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Sqrt", "Log"})
  void unaryOnPositiveNumbers(String op) {
    OpCheck.of(op).on(positive(5)).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"HardSigmoid", "LeakyRelu", "ThresholdedRelu", "Elu", "Selu", "Celu", "Swish"})
  void alphaOfEitherSign(String op) {
    OpCheck.of(op).opset(24).with("alpha", 1.5f).on(spread(15)).hasCorrectGradient();
    OpCheck.of(op).opset(24).with("alpha", -1.5f).on(spread(15)).hasCorrectGradient();
  }

  @Test
  void approximateGelu() {
    OpCheck.of("Gelu").with("approximate", "tanh").on(spread(15)).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Add", "Sub", "Mul", "Div", "Pow"})
  void arithmeticThatBroadcasts(String op) {
    OpCheck.of(op).on(positive(2, 1, 3), spread(4, 1)).hasCorrectGradient();
    OpCheck.of(op)
        .opset(6)
        .with("broadcast", 1)
        .with("axis", 1)
        .on(positive(2, 3, 3), spread(3))
        .hasCorrectGradient();
  }

  @Test
  void powersOfZeroAndOfNegativeNumbers() {
    OpCheck.of("Pow")
        .on(Tensor.of(new double[] {0, 0, 0, -2}), longs(0, 1, 2, 3))
        .hasCorrectGradient();
    OpCheck.of("Pow")
        .on(Tensor.of(new double[] {0}), Tensor.of(new double[] {2}))
        .hasCorrectGradient();
  }

  @Test
  void remainder() {
    OpCheck.of("Mod").with("fmod", 1).on(spread(2, 3), positive(3)).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Max", "Min", "Sum", "Mean"})
  void variadic(String op) {
    OpCheck.of(op).on(spread(2, 3), spread(3), spread(2, 1)).hasCorrectGradient();
  }

  /** Central differences at a tie of two give each side a half. */
  @Test
  void aTieIsShared() {
    OpCheck.of("Max").on(spread(3), spread(3)).hasCorrectGradient();
  }

  @Test
  void clip() {
    Tensor low = Tensor.scalar(DataType.FLOAT64, -1);
    Tensor high = Tensor.scalar(DataType.FLOAT64, 2);
    OpCheck.of("Clip").on(spread(15), low, high).hasCorrectGradient();
    OpCheck.of("Clip").on(spread(15), high, low).hasCorrectGradient();
    OpCheck.of("Clip").on(spread(15), null, high).hasCorrectGradient();
    OpCheck.of("Clip").opset(6).with("min", 0f).on(spread(15)).hasCorrectGradient();
  }

  @Test
  void prelu() {
    OpCheck.of("PRelu").on(spread(2, 3, 2), spread(3, 1)).hasCorrectGradient();
    OpCheck.of("PRelu").opset(6).on(spread(2, 3, 2), spread(3)).hasCorrectGradient();
  }

  @Test
  void where() {
    OpCheck.of("Where")
        .on(Tensor.of(new boolean[] {true, false}, 2, 1), spread(3), spread(2, 3))
        .hasCorrectGradient();
  }

  @Test
  void casts() {
    OpCheck.of("Cast").with("to", DataType.FLOAT64.onnxCode()).on(spread(3)).hasCorrectGradient();
    OpCheck.of("CastLike").on(spread(3), spread(2)).hasCorrectGradient();
  }
}
