package io.benday.patterns.fuselayernorm;

import io.benday.testkit.PatternCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuseLayerNormTest {
  private static final PatternCheck CHECK = PatternCheck.of(new FuseLayerNorm());
  private static final String EXPORTED =
      """
      opset 14
      input x: float32[batch,3,3]
      constant two: float32[] = [2]
      constant epsilon: float32[] = [0.25]
      variable scale: float32[3] = [0.5, 2, -1]
      variable bias: float32[3] = [1, 2, 3]
      mean = ReduceMean(x) axes=[-1]
      centred = Sub(x, mean)
      squared = Pow(centred, two)
      variance = ReduceMean(squared) axes=[2]
      padded = Add(variance, epsilon)
      deviation = Sqrt(padded)
      normal = Div(centred, deviation)
      scaled = Mul(scale, normal)
      y = Add(scaled, bias)
      output y
      """;
  private static final String FUSED = "y = LayerNormalization(x, scale, bias) axis=-1 epsilon=0.25";

  @Test
  void fusesWithScaleAndBias() {
    CHECK.on(EXPORTED).rewritesTo(FUSED).andComputesTheSameValues();
  }

  @Test
  void fusesASquareThatIsAProduct() {
    CHECK.on(EXPORTED.replace("Pow(centred, two)", "Mul(centred, centred)")).rewritesTo(FUSED);
  }

  @Test
  void readsAxesThatAreAnInput() {
    String text =
        EXPORTED
            .replace("opset 14", "constant axes: int64[1] = [-1]")
            .replaceAll("\\) axes=.*", ", axes)");
    CHECK.on(text).rewritesTo(FUSED).andComputesTheSameValues();
  }

  @Test
  void leavesOutWeightsOfAnotherShape() {
    CHECK
        .on(EXPORTED.replaceAll("axes=.*", "axes=[2,1]"))
        .rewritesTo(
            """
            constant ones: float32[3,3] = [1, 1, 1, 1, 1, 1, 1, 1, 1]
            normal = LayerNormalization(x, ones) axis=-2 epsilon=0.25
            scaled = Mul(scale, normal)
            y = Add(scaled, bias)
            """)
        .andComputesTheSameValues();
  }

  @Test
  void takesInOnlyOneScale() {
    CHECK
        .on(EXPORTED.replace("Add(scaled", "Mul(scaled"))
        .rewritesTo(
            """
            scaled = LayerNormalization(x, scale) axis=-1 epsilon=0.25
            y = Mul(scaled, bias)
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"axes=[1]", "axes=[-1] keepdims=0"})
  void keepsOtherMeans(String attributes) {
    CHECK.on(EXPORTED.replaceAll("axes=.*", attributes)).declines("same last axes");
  }

  @Test
  void keepsAStepThatIsNeededElsewhere() {
    CHECK.on(EXPORTED + "output variance").declines("needed elsewhere");
  }

  @Test
  void keepsAnEpsilonThatAddsAnAxis() {
    CHECK
        .on(EXPORTED.replace("epsilon: float32[]", "epsilon: float32[1,1,1,1]"))
        .declines("adds axes");
  }
}
