package io.benday.patterns.transposetoreshape;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransposeToReshapeTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new TransposeToReshape())
        .on(
            """
        input x: float32[2,1,3]
        input r: float32[1,4]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      y = Transpose(x) perm=[1,0,2] | constant s: int64[3] = [1, 2, 3]; y = Reshape(x, s) allowzero=1
      y = Transpose(r) | constant s: int64[2] = [4, 1]; y = Reshape(r, s) allowzero=1
      """)
  void reshapes(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(strings = {"y = Transpose(x)", "y = Transpose(x) perm=[2,0,1]"})
  void keepsOneThatMovesElements(String statements) {
    on(statements).changesNothing();
  }
}
