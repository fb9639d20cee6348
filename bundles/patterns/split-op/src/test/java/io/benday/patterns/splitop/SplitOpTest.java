package io.benday.patterns.splitop;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitOpTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new SplitOp())
        .on(
            """
        input x: float32[2,3]
        input open: float32[n]
        constant sizes: int64[2] = [1, 2]
        constant last: int64[1] = [1]
        constant one: int64[1] = [1]
        constant zero: int64[1] = [0]
        constant three: int64[1] = [3]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      y, z = Split(x, sizes) axis=-1; output z | y = Slice(x, zero, one, last); z = Slice(x, one, three, last)
      """)
  void slicesEachPart(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(strings = {"y, z = Split(open) num_outputs=2"})
  void waitsForTheSizes(String statements) {
    on(statements).changesNothing();
  }
}
