package io.benday.transforms.remotesetup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.testkit.TransformCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemoteSetupTest {
  private final TransformCheck check = TransformCheck.of(new RemoteSetup());

  @Test
  void ordersTheTransfersOfOneBufferAsTheyAreWritten() {
    Graph graph =
        check
            .on(
                """
                input x: float32[2]
                a = ai.graphcore::RemoteLoad@1(x) bufferid=0
                b = ai.graphcore::RemoteLoad@1(x) bufferid=0
                () = ai.graphcore::RemoteStore@1(x) bufferid=0 @priority=5.0
                c = ai.graphcore::RemoteLoad@1(x) bufferid=0 @priority=9.0
                """)
            .graph();
    List<Node> nodes = graph.nodes();

    assertThat(nodes.get(1).orderedAfter()).isEmpty();
    assertThat(nodes.get(2).orderedAfter()).containsExactly(nodes.get(0), nodes.get(1));
    assertThat(nodes.get(3).orderedAfter()).containsExactly(nodes.get(2));
  }

  @Test
  void keepsAConstraintThatGoesAgainstTheWrittenOrderAndLeavesOtherBuffersFree() {
    check
        .on(
            """
            input x: float32[2]
            () = ai.graphcore::RemoteStore@1(x) bufferid=0
            a = ai.graphcore::RemoteLoad@1(x) bufferid=0
            b = ai.graphcore::RemoteLoad@1(x) bufferid=1
            order a before 0
            """)
        .changesNothing();
  }

  @Test
  void refusesTwoTypesInOneBuffer() {
    String text =
        """
        input x: float32[2]
        input z: float32[3]
        () = ai.graphcore::RemoteStore@1(x) bufferid=4
        y = ai.graphcore::RemoteLoad@1(z) bufferid=4
        """;

    assertThatThrownBy(() -> check.on(text))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("'y'", "float32[3]", "RB_4 holds float32[2]");
  }

  @Test
  void refusesABufferThatTwoPipelineStagesShare() {
    String text =
        """
        pipelined
        input x: float32[2]
        () = ai.graphcore::RemoteStore@1(x) bufferid=0 @ipu=0 @stage=0
        y = ai.graphcore::RemoteLoad@1(x) bufferid=0 @ipu=1 @stage=1
        """;

    assertThatThrownBy(() -> check.on(text)).hasMessageContaining("in two pipeline stages");
  }
}
