package io.benday.transforms.hostio;

import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;

class HostIoSetupTest {
  private final TransformCheck check = TransformCheck.of(new HostIoSetup());

  private static final String TEXT =
      """
      input x: float32[2]
      input open: float32[n]
      y = Mul(x, x)
      z = Neg(open)
      output y
      output z
      """;

  @Test
  void copiesWhatHasAKnownShapeOnce() {
    PlainCompilation compilation = PlainCompilation.of(TEXT).withOption("useHostCopyOps", "true");

    check
        .on(compilation)
        .rewritesTo(
            """
            loaded = ai.graphcore::HostLoad@1(x)
            square = Mul(loaded, loaded)
            y = ai.graphcore::HostStore@1(square)
            z = Neg(open)
            """)
        .andComputesTheSameValues();
    check.on(compilation).changesNothing();
  }

  @Test
  void isOffByDefault() {
    check.on(TEXT).changesNothing();
  }
}
