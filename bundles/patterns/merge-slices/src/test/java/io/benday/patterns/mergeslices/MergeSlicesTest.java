package io.benday.patterns.mergeslices;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeSlicesTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new MergeSlices())
        .on(
            """
        input x: float32[4,9]
        constant one: int64[1] = [1]
        constant two: int64[1] = [2]
        constant end: int64[1] = [99]
        constant back: int64[1] = [-1]
        constant start: int64[1] = [-99]
        constant tail: int64[1] = [-3]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a = Slice(x, one, end, one, two); y = Slice(a, tail, end, back, two) | constant s: int64[2] = [0, 3]; constant e: int64[2] = [4, 8]; constant t: int64[2] = [1, 4]; y = Slice(x, s, e, _, t)
      opset 9; a = Slice(x) starts=[1] ends=[3]; y = Slice(a) starts=[2] ends=[5] axes=[1] | constant s: int64[2] = [1, 2]; constant e: int64[2] = [3, 5]; constant t: int64[2] = [1, 1]; y = Slice(x, s, e, _, t)
      """)
  void composesStartsAndSteps(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a = Slice(x, end, start, one, back); y = Slice(a, one, end, one)",
        "a = Slice(x, one, end); y = Slice(a, one, end); output a"
      })
  void keepsReversedAndSharedSlices(String statements) {
    on(statements).changesNothing();
  }
}
