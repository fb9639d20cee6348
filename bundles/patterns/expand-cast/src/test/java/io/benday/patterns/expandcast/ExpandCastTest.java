package io.benday.patterns.expandcast;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpandCastTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new ExpandCast())
        .on(
            """
        input x: int64[3]
        constant s: int64[2] = [4, 3]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      e = Expand(x, s); y = Cast(e) to=1 | c = Cast(x) to=1; y = Expand(c, s)
      """)
  void castsFirst(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(strings = {"e = Expand(x, s); y = Cast(e) to=1; output e"})
  void keepsASharedExpand(String statements) {
    on(statements).changesNothing();
  }
}
