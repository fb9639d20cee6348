package io.benday.transforms.ipucopies;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Graph;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;

class InterIpuCopyTest {
  private static final TransformCheck CHECK = TransformCheck.of(new InterIpuCopy());

  @Test
  void readersOnOneIpuShareACopyAndConstantsNeedNone() {
    Graph copied =
        CHECK
            .on(
                """
                input x: float32[2]
                constant k: float32[] = [2]
                a = Mul(x, k) @ipu=0
                b = Mul(a, k) @ipu=2
                y = Sum(a, b, x) @ipu=2
                output y
                """)
            .rewritesTo(
                """
                xc = ai.graphcore::IpuCopy@1(x) sources=[0] destination=2 @ipu=0
                a = Mul(x, k) @ipu=0
                ac = ai.graphcore::IpuCopy@1(a) sources=[0] destination=2 @ipu=0
                b = Mul(ac, k) @ipu=2
                y = Sum(ac, b, xc) @ipu=2
                """)
            .andComputesTheSameValues()
            .graph();
    CHECK.on(PlainCompilation.of(copied)).changesNothing();
  }

  @Test
  void aPipelinesCopiesAreSharedSingleHops() {
    Graph graph =
        CHECK
            .on(
                """
                pipelined
                input x: float32[2]
                a = Neg(x) @ipu=0 @stage=0
                b = Exp(a) @ipu=1 @stage=1
                c = Sin(b) @ipu=2 @stage=2
                d = Add(c, a) @ipu=3 @stage=3
                y = Add(d, a) @ipu=2 @stage=4
                output y
                """)
            .andComputesTheSameValues()
            .graph();
    assertThat(graph.nodes().stream().filter(node -> node.is(Placement.IPU_COPY)))
        .extracting(
            copy ->
                "%s %s %s"
                    .formatted(
                        copy.input(0).name(),
                        copy.settings().stage().orElseThrow(),
                        copy.output(0).name()))
        .containsExactlyInAnyOrder(
            "a 0 a_c1", "a_c1 1 a_c2", "a_c2 2 a_c3", "b 1 b_c2", "c 2 c_c3", "d 3 d_c2");
    assertThat(graph.value("y").producer().orElseThrow().input(1).name()).isEqualTo("a_c2");
  }

  @Test
  void leavesAnUnplacedGraphAlone() {
    CHECK.on("input x: float32[2]\ny = Neg(x)\noutput y").changesNothing();
  }
}
