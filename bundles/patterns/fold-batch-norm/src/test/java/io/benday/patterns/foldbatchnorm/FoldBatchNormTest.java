package io.benday.patterns.foldbatchnorm;

import io.benday.testkit.PatternCheck;
import org.junit.jupiter.api.Test;

class FoldBatchNormTest {
  private static final PatternCheck CHECK = PatternCheck.of(new FoldBatchNorm());
  private static final String GRAPH =
      """
      input x: float32[?,1,?]
      constant w: float32[2,1,2] = [1, 2, 3, 4]
      constant b: float32[2] = [1, -1]
      constant scale: float32[2] = [4, 1]
      constant shift: float32[2] = [10, 20]
      constant mean: float32[2] = [2, 3]
      constant variance: float32[2] = [3, 15]
      c = Conv(x, w, b) strides=[2]
      y = BatchNormalization(c, scale, shift, mean, variance) epsilon=1.0
      output y
      """;

  @Test
  void foldsWhileDimensionsAreOpen() { // The factors are 4 / sqrt(3 + 1) and 1 / sqrt(15 + 1).
    CHECK
        .on(GRAPH)
        .rewritesTo(
            """
            constant w: float32[2,1,2] = [2, 4, 0.75, 1]
            constant b: float32[2] = [8, 19]
            y = Conv(x, w, b) strides=[2]
            """)
        .andComputesTheSameValues();
  }

  @Test
  void givesABiasToAConvolutionThatHadNone() {
    CHECK
        .on(GRAPH.replace("w, b)", "w)") + "output b")
        .rewritesTo(
            """
            constant w: float32[2,1,2] = [2, 4, 0.75, 1]
            constant made: float32[2] = [6, 19.25]
            y = Conv(x, w, made) strides=[2]
            """)
        .andComputesTheSameValues();
  }

  @Test
  void leavesVariablesAlone() {
    CHECK.on(GRAPH.replace("constant w", "variable w")).changesNothing();
    CHECK.on(GRAPH.replace("constant b", "variable b")).changesNothing();
  }

  @Test
  void leavesTrainingAlone() {
    CHECK.on(GRAPH.replace("epsilon=1.0", "training_mode=1")).declines("from the batch");
  }

  @Test
  void leavesASharedConvolutionAlone() {
    CHECK.on(GRAPH + "output c").declines("needed elsewhere");
  }
}
