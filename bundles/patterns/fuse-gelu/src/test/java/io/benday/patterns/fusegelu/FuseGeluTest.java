package io.benday.patterns.fusegelu;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuseGeluTest {
  private static final PatternCheck CHECK = PatternCheck.of(new FuseGelu());
  private static final String SOURCES =
      """
      input x: float32[batch,8]
      input other: float32[batch,8]
      constant half: float32[] = [0.5]
      constant one: float32[1] = [1]
      constant three: float32[] = [3]
      constant root2: float32[] = [1.4142135]
      constant rootHalf: float32[] = [0.70711]
      constant slope: float32[] = [0.7978846]
      constant bend: float32[] = [0.044715]
      output y
      """;
  private static final String ERF =
      "a = Div(x, root2); e = Erf(a); g = Add(e, one); p = Mul(x, g); y = Mul(p, half)";

  private static Rewritten fused(String nodes) {
    return CHECK.on(SOURCES + nodes.replace(';', '\n'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ERF,
        "a = Div(x, root2); e = Erf(a); g = Add(one, e); p = Mul(x, half); y = Mul(p, g)",
        "a = Mul(rootHalf, x); e = Erf(a); g = Add(e, one); p = Mul(half, g); y = Mul(x, p)"
      })
  void fusesTheErfSpelling(String nodes) {
    fused(nodes).rewritesTo("y = Gelu(x)").andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "c = Pow(x, three); b = Mul(c, bend); s = Add(x, b); a = Mul(s, slope)",
        "q = Mul(x, x); c = Mul(q, x); b = Mul(bend, c); s = Add(b, x); a = Mul(slope, s)",
        "q = Mul(x, bend); b = Mul(q, x); s = Add(one, b); r = Mul(x, slope); a = Mul(r, s)"
      })
  void fusesTheTanhSpelling(String argument) {
    fused(argument + "; t = Tanh(a); g = Add(t, one); p = Mul(x, half); y = Mul(p, g)")
        .rewritesTo("y = Gelu(x) approximate=\"tanh\"")
        .andComputesTheSameValues();
  }

  @Test
  void leavesLookalikesAlone() {
    fused(ERF.replace("Mul(x, g)", "Mul(other, g)")).changesNothing();
    fused(ERF.replace("root2", "three")).changesNothing();
  }

  @Test
  void keepsAStepThatIsNeededElsewhere() {
    fused(ERF + "; output e").declines("needed elsewhere");
  }

  @Test
  void keepsAConstantThatAddsAnAxis() {
    fused("constant deep: float32[1,1,1] = [0.5];" + ERF.replace("half", "deep"))
        .declines("adds axes");
  }
}
