package io.benday.transforms.decomposesum;

import io.benday.pass.Patterns;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;

class DecomposeSumTest {
  private static final TransformCheck CHECK = TransformCheck.of(new DecomposeSum());
  private static final String LATEST_FIRST =
      """
      input x: float32[2,3]
      input z: float32[3]
      a = Exp(x)
      b = Sin(a)
      y = Sum(b, a, z) @role=backward
      output y
      """;
  private static final String CHAIN =
      """
      a = Exp(x)
      b = Sin(a)
      s = Add(z, a) @role=backward
      y = Add(s, b) @role=backward
      """;

  @Test
  void addsTheTermsAsTheyAreReady() {
    CHECK.on(LATEST_FIRST).rewritesTo(CHAIN).andComputesTheSameValues();
  }

  @Test
  void belowItsLevelItNeedsTheOption() {
    PlainCompilation minimal =
        PlainCompilation.of(LATEST_FIRST).withPatterns(Patterns.parse("minimal"));
    CHECK.on(minimal).changesNothing();
    CHECK.on(minimal.withOption("decomposeGradSum", "true")).rewritesTo(CHAIN);
  }

  @Test
  void keepsSumsOfHalfFloatsAndExcludedOnes() {
    CHECK.on(LATEST_FIRST.replace("float32", "float16")).changesNothing();
    CHECK.on(LATEST_FIRST.replace("@role=backward", "@exclude=[DecomposeSum]")).changesNothing();
  }
}
