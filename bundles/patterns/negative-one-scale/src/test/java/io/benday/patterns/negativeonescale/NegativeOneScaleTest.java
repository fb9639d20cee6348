package io.benday.patterns.negativeonescale;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NegativeOneScaleTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new NegativeOneScale())
        .on(
            """
        input x: float32[2,3]
        constant m: float32[] = [-1]
        constant deep: float32[1,1,1] = [-1]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      y = Mul(m, x) | y = Neg(x)
      y = ai.graphcore::Scale@1(x) scale=-1.0 | y = Neg(x)
      """)
  void negates(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y = Mul(x, deep)",
        "y = ai.graphcore::Scale@1(x) scale=-2.0",
        "y = ai.graphcore::Scale@1(x)"
      })
  void keepsOtherFactorsAndAddedAxes(String statements) {
    on(statements).changesNothing();
  }
}
