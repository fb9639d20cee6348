package io.benday.patterns.optoidentity;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpToIdentityTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new OpToIdentity())
        .on(
            """
        input x: float32[2,1,3]
        constant one: int64[1] = [1]
        constant none: int64[6] = [0, 0, 0, 0, 0, 0]
        constant shift: int64[6] = [0, 0, 1, 0, 0, -1]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a = Max(x); y = Relu(a) | y = Relu(x)
      a = ReduceMean(x, one); y = Relu(a) | y = Relu(x)
      a = Pad(x, none); y = Relu(a) | y = Relu(x)
      a = Split(x) num_outputs=1; y = Relu(a) | y = Relu(x)
      a = MaxPool(x) kernel_shape=[1]; y = Relu(a) | y = Relu(x)
      a = ai.graphcore::Scale@1(x); y = Relu(a) | y = Relu(x)
      n = Neg(x); a = Neg(n); y = Relu(a) | y = Relu(x)
      """)
  void removes(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y = Max(x, x)",
        "y = ReduceMean(x, one) keepdims=0",
        "y = ReduceL1(x, one)",
        "y = Pad(x, shift)",
        "y = MaxPool(x) kernel_shape=[1] strides=[2]",
        "y = AveragePool(x) kernel_shape=[3] pads=[1,1]",
        "y = ai.graphcore::Scale@1(x) scale=2.0"
      })
  void keepsWhatHasWorkToDo(String statements) {
    on(statements).changesNothing();
  }
}
