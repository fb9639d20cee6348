package io.benday.patterns.mergetransposes;

import io.benday.testkit.PatternCheck;
import org.junit.jupiter.api.Test;

class MergeTransposesTest {
  private static final PatternCheck CHECK = PatternCheck.of(new MergeTransposes());
  private static final String CHAIN =
      """
      input x: float32[2,3,4]
      a = Transpose(x) perm=[1,2,0]
      y = Transpose(a) perm=[0,2,1]
      output y
      """;

  @Test
  void composesInnerThenOuter() { // These two do not commute, so a swapped order fails.
    CHECK.on(CHAIN).rewritesTo("y = Transpose(x) perm=[1,0,2]").andComputesTheSameValues();
  }

  @Test
  void dropsAPairThatCancels() {
    CHECK
        .on(
            """
            input x: float32[batch,3,4]
            a = Transpose(x)
            y = Transpose(a) perm=[2,1,0]
            output y
            """)
        .rewritesTo("output y = x")
        .andComputesTheSameValues();
  }

  @Test
  void leavesASharedTransposeAlone() {
    CHECK.on(CHAIN + "output a").declines("needed elsewhere");
  }
}
