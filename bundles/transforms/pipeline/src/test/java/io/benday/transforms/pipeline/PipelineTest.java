package io.benday.transforms.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Placement;
import io.benday.ir.Graph;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class PipelineTest {
  private static final TransformCheck CHECK = TransformCheck.of(new Pipeline());
  private static final String NODES =
      """
      input x: float32[2]
      variable w: float32[2] = [1, 2]
      state runs: float32[] = [0]
      next = Neg(runs) @ipu=0 @stage=0
      a = Mul(x, w) @ipu=0 @stage=0
      b = Exp(a) @ipu=0 @stage=0
      c = Sum(a, x, runs) @ipu=0 @stage=2
      y = Sum(a, b, w) @ipu=0 @stage=4
      output b
      output c
      output y
      update runs = next
      """;

  private static List<String> added(Graph graph) {
    return graph.nodes().stream()
        .filter(node -> node.is(Placement.STASH) || node.is(Placement.RESTORE))
        .map(
            node ->
                "%s %s %s"
                    .formatted(
                        node.settings().stage().orElseThrow(), node.typeName(), node.output(0)))
        .toList();
  }

  @Test
  void stashesOnceAndRestoresInEachLaterStage() {
    Graph graph = CHECK.on("pipelined\n" + NODES).andComputesTheSameValues().graph();
    assertThat(added(graph))
        .containsExactly(
            "0 Stash Stashed___x: float32[3,2]",
            "2 RestoreInplace Restored___x: float32[2]",
            "0 Stash Stashed___runs: float32[3]",
            "2 Restore Restored___runs: float32[]",
            "0 Stash Stashed___a: float32[5,2]",
            "2 RestoreInplace Restored___a: float32[2]",
            "4 RestoreInplace Restored___a_1: float32[2]",
            "0 Stash Stashed___b: float32[5,2]",
            "4 Restore Restored___b: float32[2]");
    CHECK.on(PlainCompilation.of(graph)).changesNothing();
  }

  @Test
  void aCopyArrivesAStageLaterAndKeepsItsSourceFromBeingOverwritten() {
    Graph graph =
        CHECK
            .on(
                """
                pipelined
                input x: float32[2]
                a = ai.graphcore::IpuCopy@1(x) sources=[0] destination=1 @ipu=0 @stage=0
                b = Neg(a) @ipu=1 @stage=3
                c = Neg(x) @ipu=0 @stage=4
                output b
                output c
                """)
            .andComputesTheSameValues()
            .graph();
    assertThat(added(graph))
        .containsExactly(
            "0 Stash Stashed___x: float32[5,2]",
            "4 Restore Restored___x: float32[2]",
            "1 Stash Stashed___a: float32[3,2]",
            "3 RestoreInplace Restored___a: float32[2]");
  }

  @Test
  void leavesAPlainGraphAlone() {
    CHECK.on(NODES).changesNothing();
  }

  @Test
  void refusesFewerMicroBatchesThanStages() {
    assertThatThrownBy(
            () -> CHECK.on(PlainCompilation.of("pipelined\n" + NODES).withPipelineDepth(4)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("5 stages", "batchesPerStep, is 4");
  }
}
