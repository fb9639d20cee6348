package com.example.starrelu;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.api.Test;

class FuseStarReluTest {
  private static final String SPELLED_OUT =
      """
      input x: float32[batch,8]
      constant two: float32[] = [2]
      variable scale: float32[1] = [0.9]
      variable bias: float32[1] = [-0.4]
      relu = Relu(x)
      square = Pow(relu, two)
      scaled = Mul(scale, square)
      y = Add(scaled, bias)
      output y
      """;

  @Test
  void fusesThePower() {
    PatternCheck.of(new FuseStarRelu())
        .on(SPELLED_OUT)
        .rewritesTo("y = com.example::StarRelu@1(x, scale, bias)")
        .andComputesTheSameValues();
  }

  @Test
  void fusesTheProductInAnyOrder() {
    fused(
            SPELLED_OUT
                .replace("Pow(relu, two)", "Mul(relu, relu)")
                .replace("scale, square", "square, scale")
                .replace("scaled, bias", "bias, scaled"))
        .rewritesTo("y = com.example::StarRelu@1(x, scale, bias)")
        .andComputesTheSameValues();
  }

  @Test
  void leavesLookalikesAlone() {
    fused(SPELLED_OUT.replace("[2]", "[3]")).changesNothing();
    fused(SPELLED_OUT.replace("Add(scaled, bias)", "Add(scaled, x)")).changesNothing();
  }

  @Test
  void keepsAStepThatIsNeededElsewhere() {
    fused(SPELLED_OUT + "output relu").declines("needed elsewhere");
  }

  @Test
  void keepsABiasThatAddsAnAxis() {
    fused(SPELLED_OUT.replace("bias: float32[1]", "bias: float32[1,1,1]")).declines("adds axes");
  }

  private static Rewritten fused(String graph) {
    return PatternCheck.of(new FuseStarRelu()).on(graph);
  }
}
