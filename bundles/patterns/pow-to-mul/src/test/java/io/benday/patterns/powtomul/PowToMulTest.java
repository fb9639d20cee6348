package io.benday.patterns.powtomul;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PowToMulTest {
  private static Rewritten power(String exponent) {
    return PatternCheck.of(new PowToMul())
        .on("input x: float32[2,3]\n" + exponent + "\ny = Pow(x, e)\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float32[] = [2]    | y = Mul(x, x)
          int64[1] = [3]     | s = Mul(x, x); y = Mul(s, x)
          float32[1,1] = [4] | s = Mul(x, x); y = Mul(s, s)
          """)
  void multipliesOutSmallPowers(String exponent, String expected) {
    power("constant e: " + exponent)
        .rewritesTo(expected.replace(';', '\n'))
        .andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "constant e: float32[] = [2.0001]",
        "constant e: float32[3] = [2, 2, 3]",
        "variable e: float32[] = [2]"
      })
  void keepsOtherPowers(String exponent) {
    power(exponent).changesNothing();
  }

  @Test
  void keepsAnExponentThatAddsAnAxis() {
    power("constant e: float32[1,1,1] = [2]").declines("adds axes");
  }
}
