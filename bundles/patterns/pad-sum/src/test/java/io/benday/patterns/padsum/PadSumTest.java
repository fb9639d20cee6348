package io.benday.patterns.padsum;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PadSumTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new PadSum())
        .on(
            """
        input a: float32[2,1]
        input b: float32[2,1]
        input c: float32[2,1]
        constant one: float32[] = [1]
        constant left: int64[4] = [0, 0, 0, 2]
        constant middle: int64[4] = [0, 1, 0, 1]
        constant right: int64[4] = [0, 2, 0, 0]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      p = Pad(a, right); q = Pad(b, left); r = Pad(c, middle); y = Sum(p, q, r) | y = Concat(b, c, a) axis=1
      p = Pad(a, right); q = Pad(b, middle); y = Add(p, q) | constant s: int64[4] = [0, 1, 0, 0]; j = Concat(b, a) axis=1; y = Pad(j, s)
      p = Pad(a, right); q = Pad(b, middle); r = Pad(c, left); s = Add(p, q); y = Add(s, r) | j = Concat(b, a) axis=1; y = Concat(c, j) axis=1
      """)
  void joinsNeighbours(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p = Pad(a, left); q = Pad(b, right); y = Add(p, q)",
        "p = Pad(a, left); q = Pad(b, left); y = Add(p, q)",
        "p = Pad(a, left, one); q = Pad(b, middle); y = Add(p, q)",
        "p = Pad(a, left) mode=\"edge\"; q = Pad(b, middle); y = Add(p, q)",
        "p = Pad(a, left); q = Pad(b, middle); y = Add(p, q); output p"
      })
  void keepsGapsOverlapsOtherFillingsAndSharedPads(String statements) {
    on(statements).changesNothing();
  }
}
