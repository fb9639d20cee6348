package io.benday.patterns.foldpad;

import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldPadTest {
  private static final String FOLDED = "y = Conv(x, w) pads=[2,2,3,5]";
  private static final String PADS = "constant pads: int64[8] = [0, 0, 1, 2, 0, 0, 3, 4]\n";

  private static Rewritten folded(String pad, String convAttributes) {
    return PatternCheck.of(new FoldPad())
        .on(
            """
            input x: float32[batch,?,3,4]
            variable w: float32[1,5,1,2] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
            %s
            y = Conv(p, w) %s
            output y
            """
                .formatted(pad, convAttributes));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PADS + "p = Pad(x, pads)",
        "p = Pad@2(x) pads=[0,0,1,2,0,0,3,4]",
        """
        constant pads: int64[4] = [2, 1, 4, 3]
        constant zero: float32[] = [0]
        constant axes: int64[2] = [-1, 2]
        p = Pad(x, pads, zero, axes)
        """
      })
  void addsToTheConvolutionsPadding(String pad) {
    folded(pad, "pads=[1,0,0,1]").rewritesTo(FOLDED).andComputesTheSameValues();
  }

  @Test
  void padsAConvolutionThatWasValid() {
    folded(PADS + "p = Pad(x, pads)", "auto_pad=\"VALID\"")
        .rewritesTo("y = Conv(x, w) pads=[1,2,3,4]")
        .andComputesTheSameValues();
  }

  @Test
  void keepsPaddingThatAConvolutionCannotDo() {
    folded(PADS + "p = Pad(x, pads) mode=\"edge\"", "").declines("zeros");
    folded(PADS + "constant v: float32[] = [1]\np = Pad(x, pads, v)", "").declines("zeros");
    folded("p = Pad@2(x) pads=[0,1,0,0,0,0,0,0]", "").declines("channels");
    folded("p = Pad@2(x) pads=[0,0,-1,0,0,0,0,0]", "").declines("crops");
    folded(PADS + "p = Pad(x, pads)", "auto_pad=\"SAME_UPPER\"").declines("its own padding");
  }
}
