package io.benday.patterns.mergereshapes;

import io.benday.testkit.PatternCheck;
import org.junit.jupiter.api.Test;

class MergeReshapesTest {
  private static final PatternCheck CHECK = PatternCheck.of(new MergeReshapes());
  private static final String OPEN =
      """
      input x: float32[batch,3,4]
      constant target: int64[2] = %s
      a = Flatten(x) axis=2
      y = Reshape(a, target)
      output y
      """;

  @Test
  void mergesAWholeChain() {
    CHECK
        .on(
            """
            input x: float32[2,1,3,4]
            constant axes: int64[1] = [1]
            a = Squeeze(x, axes)
            b = Flatten(a) axis=1
            y = Unsqueeze(b, axes)
            output y
            """)
        .rewritesTo(
            """
            constant dims: int64[3] = [2, 1, 12]
            y = Reshape(x, dims) allowzero=1
            """)
        .andComputesTheSameValues();
  }

  @Test
  void dropsAChainThatEndsWhereItBegan() {
    CHECK
        .on(OPEN.formatted("[-1, 2]").replace("batch,3,4", "3,2"))
        .rewritesTo("output y = x")
        .andComputesTheSameValues();
  }

  @Test
  void mergesWhileADimensionIsOpen() {
    CHECK
        .on(OPEN.formatted("[-1, 2]"))
        .rewritesTo("y = Reshape(x, target)")
        .andComputesTheSameValues();
  }

  @Test
  void keepsAReshapeWhoseDimensionIsCopied() {
    CHECK.on(OPEN.formatted("[0, 4]")).declines("depends on the inner one");
  }

  @Test
  void leavesASharedReshapeAlone() {
    CHECK.on(OPEN.formatted("[-1, 2]") + "output a").declines("needed elsewhere");
  }
}
