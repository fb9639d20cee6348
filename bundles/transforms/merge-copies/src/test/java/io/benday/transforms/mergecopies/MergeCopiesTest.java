package io.benday.transforms.mergecopies;

import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;

class MergeCopiesTest {
  private static final TransformCheck CHECK = TransformCheck.of(new MergeCopies());
  private static final String COPIES =
      """
      input x: float32[2]
      input z: float32[1]
      a = ai.graphcore::IpuCopy@1(x) sources=[0] destination=2 @ipu=0
      b = ai.graphcore::IpuCopy@1(z) sources=[1] destination=2 @ipu=1
      """;
  private static final String TOGETHER = COPIES + "y = Sub(a, b) @ipu=2\noutput y";

  @Test
  void joinsTheCopiesThatOneNodeIsFirstToNeed() {
    CHECK
        .on(TOGETHER)
        .rewritesTo(
            """
            a, b = ai.graphcore::IpuCopy@1(x, z) sources=[0,1] destination=2 @ipu=0
            y = Sub(a, b) @ipu=2
            """)
        .andComputesTheSameValues();
  }

  @Test
  void leavesACopyThatIsNeededEarlier() {
    CHECK.on(COPIES + "n = Neg(a) @ipu=2\ny = Sum(n, a, b) @ipu=2\noutput y").changesNothing();
  }

  @Test
  void leavesAPipelineAlone() {
    CHECK.on("pipelined\n" + TOGETHER).changesNothing();
  }
}
