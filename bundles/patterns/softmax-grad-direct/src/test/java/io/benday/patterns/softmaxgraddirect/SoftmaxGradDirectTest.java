package io.benday.patterns.softmaxgraddirect;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoftmaxGradDirectTest {
  private static Rewritten on(String statements) {
    return PatternCheck.of(new SoftmaxGradDirect())
        .on(
            """
        input x: float32[4,3]
        input t: int64[4]
        constant all: int64[1] = [-1]
        """
                + statements.replace(';', '\n')
                + "\noutput y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      p = LogSoftmax(x); y = NegativeLogLikelihoodLoss(p, t) ignore_index=2 | y = SoftmaxCrossEntropyLoss(x, t) ignore_index=2
      p = Softmax(x); l = Log(p); y = NegativeLogLikelihoodLoss(l, t) | y = SoftmaxCrossEntropyLoss(x, t)
      p = Softmax(x); y = ai.graphcore::Nll@1(p, t) reduction="Sum" ignoreIndex=1 | f = Flatten(x) axis=-1; r = Reshape(t, all) allowzero=1; c = Cast(r) to=7; y = SoftmaxCrossEntropyLoss(f, c) reduction="sum" ignore_index=1
      """)
  void fuses(String before, String after) {
    on(before).rewritesTo(after.replace(';', '\n')).andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p = LogSoftmax(x) axis=0; y = NegativeLogLikelihoodLoss(p, t)",
        "p = Softmax(x); y = NegativeLogLikelihoodLoss(p, t)",
        "p = LogSoftmax(x); y = ai.graphcore::Nll@1(p, t)",
        "p = Softmax(x); y = ai.graphcore::Nll@1(p, t); output p"
      })
  void keepsOtherAxesMismatchedLogarithmsAndSharedProbabilities(String statements) {
    on(statements).changesNothing();
  }
}
