package io.benday.patterns.gathertoslice;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GatherToSliceTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new GatherToSlice())
        .on(
            """
        input x: float32[2,5]
        constant a: int64[1] = [1]
        constant one: int64[1] = [1]
        constant two: int64[1] = [2]
        constant four: int64[1] = [4]
        constant five: int64[1] = [5]
        constant zero: int64[1] = [0]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      constant i: int64[3] = [0, 2, -1]; y = Gather(x, i) axis=1 | y = Slice(x, zero, five, a, two)
      constant i: int64[] = [-1]; y = Gather(x, i) axis=1 | s = Slice(x, four, five, a, one); y = Squeeze(s, a)
      """)
  void slices(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "constant i: int64[3] = [0, 1, 3]; y = Gather(x, i) axis=1",
        "constant i: int64[2] = [2, 1]; y = Gather(x, i) axis=1",
        "constant i: int64[2] = [1, 1]; y = Gather(x, i) axis=1",
        "constant i: int64[2] = [4, 5]; y = Gather(x, i) axis=1",
        "constant i: int64[1] = [-6]; y = Gather(x, i) axis=1"
      })
  void keepsUnevenFallingAndWrongIndices(String statements) {
    on(statements).changesNothing();
  }
}
