package io.benday.patterns.mergeconcats;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeConcatsTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new MergeConcats())
        .on(
            """
        input x: float32[2,3]
        input b: float32[2,3]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a = Concat(x, b) axis=1; y = Concat(b, a, x) axis=-1 | y = Concat(b, x, b, x) axis=-1
      """)
  void flattens(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a = Concat(x, b) axis=0; c = Concat(b, x) axis=0; y = Concat(a, c) axis=1",
        "a = Concat(x, b) axis=1; y = Concat(a, x) axis=1; output a",
        "a = Concat(x, b) axis=1 @ipu=1; y = Concat(a, x) axis=1 @ipu=0"
      })
  void keepsOtherAxesSharedPartsAndOtherIpus(String statements) {
    on(statements).changesNothing();
  }
}
