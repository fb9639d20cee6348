package io.benday.transforms.virtualgraphs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class VirtualGraphsTest {
  private static final TransformCheck CHECK = TransformCheck.of(new VirtualGraphs());
  private static final String X = "input x: float32[2]\nvariable w: float32[2] = [1, 2]\n";

  private static PlainCompilation placing(String mode, String nodes) {
    return PlainCompilation.of(X + nodes + "\noutput y").withOption("virtualGraphMode", mode);
  }

  private static PlainCompilation pipelining(String mode, String nodes) {
    return placing(mode, nodes).withOption("enablePipelining", "true").withPipelineDepth(8);
  }

  /** Returns each node's stage, a colon and its IPU. */
  private static String places(Graph graph) {
    return graph.nodes().stream()
        .map(node -> node.settings().stage().orElse(-1) + ":" + node.settings().ipu().orElse(-1))
        .collect(Collectors.joining(" "))
        .replace("-1", "");
  }

  private static String places(PlainCompilation compilation) {
    return places(CHECK.on(compilation).andComputesTheSameValues().graph());
  }

  private static void refuses(PlainCompilation compilation, String... words) {
    assertThatThrownBy(() -> CHECK.on(compilation))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void leavesAnUnplacedGraphAlone() {
    CHECK.on(X + "y = Add(x, w)\noutput y").changesNothing();
  }

  @Test
  void erasesWhatTheOptionsDoNotUse() {
    String nodes = "a = Neg(x) @ipu=0 @stage=0\ny = Exp(a) @ipu=1 @stage=1";
    assertThat(places(placing("Off", nodes))).isEqualTo(": :");
    assertThat(places(placing("Manual", nodes))).isEqualTo(":0 :1");
    assertThat(places(placing("Manual", nodes).withOption("enablePipelining", "true")))
        .as("a graph that runs alone")
        .isEqualTo(":0 :1");
  }

  @Test
  void placesNodesBesideTheirNeighbours() {
    String nodes = "a = Neg(x) @ipu=0\nn = Neg(w)\nb = Mul(a, n) @ipu=1\ny = Add(b, a)";
    assertThat(places(pipelining("Manual", nodes))).isEqualTo("0:0 1:1 1:1 1:1");
  }

  @Test
  void mergesNeighbouringStagesOnOneIpu() {
    String nodes =
        """
        a = Mul(x, w) @ipu=0 @stage=0
        b = Neg(a) @ipu=0 @stage=1
        c = Exp(b) @ipu=1 @stage=2
        d = Sin(c) @stage=2
        e = Mul(d, w) @ipu=0 @stage=3
        y = Neg(e) @ipu=0""";
    assertThat(places(pipelining("Manual", nodes))).isEqualTo("0:0 0:0 1:1 1:1 2:0 2:0");
  }

  @Test
  void autoBalancesWeightsAndKeepsTheirReadersTogether() {
    String nodes =
        """
        variable u: float32[2] = [3, 4]
        variable v: float32[2] = [5, 6]
        a = Mul(x, w)
        b = Add(a, w)
        c = Mul(b, u)
        y = Mul(c, v)""";
    assertThat(places(placing("Auto", nodes).withOption("ipus", "3"))).isEqualTo(":0 :0 :1 :2");
    assertThat(places(placing("Auto", nodes).withOption("ipus", "9"))).isEqualTo(":0 :0 :1 :2");
  }

  @Test
  void autoCutsWhereLittleCrosses() {
    String nodes =
        """
        variable u: float32[2] = [3, 4]
        a = Mul(x, w)
        b = Concat(a, a, a, a) axis=0
        c = ReduceSum(b)
        d = Concat(c, c, c, c) axis=0
        e = ReduceSum(d)
        f = Concat(e, e) axis=0
        y = Mul(f, u)""";
    assertThat(places(placing("Auto", nodes).withOption("ipus", "2")))
        .isEqualTo(":0 :0 :0 :1 :1 :1 :1");
  }

  @Test
  void refusesTooFewIpus() {
    String two = "a = Neg(x) @ipu=0\ny = Exp(a) @ipu=1";
    refuses(pipelining("Off", two), "virtualGraphMode is Off");
    refuses(pipelining("Auto", two), "--ipus");
    refuses(pipelining("Manual", "y = Neg(x) @ipu=0"), "2 IPUs or more");
    refuses(placing("Manual", two).withOption("ipus", "1"), "'y'", "set ipus to 2");
    refuses(
        pipelining("Auto", "a = Mul(x, w)\ny = Mul(a, w)").withOption("ipus", "2"),
        "part the readers of a weight");
  }

  @Test
  void refusesWhatAPipelineCannotRun() {
    refuses(pipelining("Manual", "a = Neg(x) @ipu=1\ny = Exp(a) @ipu=0"), "'y'", "decrease");
    refuses(pipelining("Manual", "a = Neg(x) @ipu=0\ny = Exp(a) @ipu=2"), "'y'", "gaps");
    refuses(pipelining("Manual", "a = Neg(x) @ipu=0\ny = Add(a, x) @ipu=1"), "input 'x'", "'y'");
    refuses(pipelining("Manual", "a = Mul(x, w) @ipu=0\ny = Add(a, w) @ipu=1"), "weight 'w'");
    refuses(
        pipelining("Manual", "a = Neg(x) @ipu=0 @stage=0\ny = Exp(a) @ipu=1 @stage=0"),
        "both in pipeline stage 0");
    refuses(
        pipelining("Manual", "a = Neg(x) @ipu=0 @recomputation=recompute\ny = Exp(a) @ipu=1"),
        "'a'",
        "autoRecomputation");
  }

  @Test
  void mirrorsTheBackwardStagesAndWaitsForInputs() {
    String text =
        """
        pipelined
        input x: float32[2]
        a = Neg(x) @ipu=0 @stage=0
        b = Exp(a) @ipu=1 @stage=1
        c = Sin(b) @ipu=2 @stage=2
        g = Cos(c) @role=backward @ipu=2 @stage=2
        h = Mul(g, b) @role=backward @ipu=1 @stage=1
        sum = Add(g, h) @role=backward @ipu=2 @stage=2
        shared = Neg(c) @role=update
        y = Mul(sum, shared) @role=update @ipu=0 @stage=0
        output y
        """;
    assertThat(places(TransformCheck.of(new CompletePlacement()).on(text).graph()))
        .isEqualTo("0:0 1:1 2:2 2:2 3:1 3:1 2:2 4:0");
  }

  @Test
  void refusesDynamicNodesAndStateThatIsWrittenLate() {
    TransformCheck check = TransformCheck.of(new CompletePlacement());
    String start = "pipelined\ninput x: float32[1]\nstate s: float32[1] = [0]\n";
    String first = "a = Add(x, s) @ipu=0 @stage=0\n";
    assertThatThrownBy(
            () -> check.on(start + first + "y = NonZero(a) @name=\"find\" @ipu=1 @stage=1"))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("NonZero node 'find'");
    assertThatThrownBy(() -> check.on(start + first + "y = Neg(a) @ipu=1 @stage=1\nupdate s = y"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("state 's'", "one stage");
  }
}
