package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.devices.cpu.passes.ChannelsLast;
import io.benday.devices.cpu.passes.FuseAttention;
import io.benday.devices.cpu.passes.FuseElementwise;
import io.benday.devices.cpu.passes.FuseEpilogues;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.pass.Transform;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.Rewritten;
import io.benday.testkit.TransformCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The device's passes keep ordering constraints, and what the user has asked of a node. */
class ConstraintsTest {
  /** Left to itself, the scheduler would run {@code late} first and {@code early} last. */
  private static String between(String nodes) {
    return """
        input x: float32[1,4,4,4]
        input w: float32[4,4]
        input row: float32[4]
        input filters: float32[4,4,1,1]
        late = Sin(x) @priority=1.0
        early = Cos(x) @priority=-1.0
        %s
        output late
        output early
        output y
        """
        .formatted(nodes);
  }

  private static Rewritten after(Transform pass, String nodes) {
    return TransformCheck.of(pass)
        .on(PlainCompilation.of(between(nodes)).withDevice("cpu", _ -> true))
        .andComputesTheSameValues();
  }

  private static List<String> order(Transform pass, String nodes) {
    return Scheduler.quickSchedule(after(pass, nodes).graph()).stream()
        .map(Node::typeName)
        .toList();
  }

  @Test
  void aChainWaitsForWhatItsPartsWaitedFor() {
    String chain =
        """
        a = Exp(x)
        b = Neg(a)
        y = Tanh(b)
        order early before b
        order a before y
        tie y before late
        """;
    assertThat(order(new FuseElementwise(), chain))
        .containsExactly("Cos", "FusedElementwise", "Sin");
    Graph graph = after(new FuseElementwise(), chain).graph();
    Node late = graph.value("late").producer().orElseThrow();
    assertThat(graph.value("y").producer().orElseThrow().isTiedBefore(late)).isTrue();
  }

  @Test
  void nothingIsFusedAroundANodeThatMustRunInBetween() {
    String around = "order a before late\norder late before y";
    after(new FuseElementwise(), "a = Exp(x)\ny = Neg(a)\n" + around).changesNothing();
    after(new FuseEpilogues(), "a = MatMul(x, w)\ny = Relu(a)\n" + around).changesNothing();
  }

  @Test
  void aProductTakesItsEpilogueAndTheConstraintsOfBoth() {
    String gemm = "a = Gemm(w, w, row)\ny = Relu(a)\norder early before a\norder y before late";
    assertThat(order(new FuseEpilogues(), gemm)).containsExactly("Cos", "FusedMatMul", "Sin");
    String alone = "y = Gemm(w, w, row)\norder early before y\norder y before late";
    assertThat(order(new FuseEpilogues(), alone)).containsExactly("Cos", "FusedMatMul", "Sin");
  }

  @Test
  void attentionKeepsItsPlace() {
    String attention =
        """
        scores = MatMul(x, x)
        weights = Softmax(scores)
        y = MatMul(weights, x)
        order early before scores
        order y before late
        """;
    assertThat(order(new FuseAttention(), attention))
        .containsExactly("Cos", "FusedAttention", "Sin");
  }

  /** The conversion of x serves both nodes, so it must not inherit the order of either. */
  @Test
  void aSharedChangeOfLayoutWaitsForNothing() {
    String two =
        """
        a = Conv(x, filters)
        b = Conv(x, filters)
        y = Add(a, b)
        order early before a
        order early before b
        order a before late
        order late before b
        """;
    assertThat(order(new ChannelsLast(), two))
        .containsExactly(
            "Transpose", "Cos", "ChannelsLastConv", "Sin", "ChannelsLastConv", "Add", "Transpose");
  }

  @Test
  void aNodeThatIsUnprunableOrExcludesThePassStays() {
    after(new FuseElementwise(), "a = Exp(x) @prunable=false\ny = Neg(a)").changesNothing();
    after(new FuseEpilogues(), "a = MatMul(x, w)\ny = Relu(a) @exclude=[FuseEpilogues]")
        .changesNothing();
    after(new ChannelsLast(), "y = Conv(x, filters) @exclude=[ChannelsLast]").changesNothing();
  }
}
