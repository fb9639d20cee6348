package io.benday.patterns.sumtoadd;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SumToAddTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new SumToAdd())
        .on(
            """
        input x: float32[2,3]
        input b: float32[3]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      y = Sum(x, b) | y = Add(x, b)
      y = Sum(x, x) | y = Add(x, x)
      """)
  void addsTwoTerms(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(strings = {"y = Sum(x)", "y = Sum(x, b, x)"})
  void keepsOtherSums(String statements) {
    on(statements).changesNothing();
  }
}
