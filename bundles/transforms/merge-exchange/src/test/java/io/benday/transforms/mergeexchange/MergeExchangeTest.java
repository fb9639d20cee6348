package io.benday.transforms.mergeexchange;

import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;

class MergeExchangeTest {
  private final TransformCheck check = TransformCheck.of(new MergeExchange());

  private static final String TWO_LOADS =
      """
      input x: float32[2]
      a = ai.graphcore::HostLoad@1(x)
      %s
      y = Sub(a, b)
      output y
      """;

  @Test
  void mergesNeighbours() {
    check
        .on(TWO_LOADS.formatted("input z: float32[2]\nb = ai.graphcore::HostLoad@1(z)"))
        .rewritesTo(
            """
            a, b = ai.graphcore::MultiExchange@1(x, z) transfers=["HostLoad","HostLoad"] \
            bufferid=[-1,-1] entries=[1,1] indexed=[0,0]
            y = Sub(a, b)
            """)
        .andComputesTheSameValues();
  }

  @Test
  void leavesATransferThatReadsTheOneBefore() {
    check.on(TWO_LOADS.formatted("b = ai.graphcore::HostStore@1(a)")).changesNothing();
  }

  @Test
  void leavesTransfersOfTwoIpus() {
    check.on(TWO_LOADS.formatted("b = ai.graphcore::HostLoad@1(x) @ipu=1")).changesNothing();
  }

  @Test
  void leavesALoadWhoseInitMustFollowTheTransferBefore() {
    String late =
        """
        room = ai.graphcore::Init@1() shape=[2] data_type=11
        b = ai.graphcore::RemoteLoad@1(room) bufferid=0
        order a before room
        """;

    check.on(TWO_LOADS.formatted(late)).changesNothing();
  }

  @Test
  void canBeSwitchedOff() {
    String text = TWO_LOADS.formatted("b = ai.graphcore::HostLoad@1(x)");

    check.on(PlainCompilation.of(text).withOption("enableMergeExchange", "false")).changesNothing();
  }
}
