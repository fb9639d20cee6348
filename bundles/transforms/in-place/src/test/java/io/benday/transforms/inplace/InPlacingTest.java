package io.benday.transforms.inplace;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.pass.Patterns;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InPlacingTest {
  private static final String X = "opset 9\ninput x: float32[4,4]\n";
  private static final TransformCheck CHECK = TransformCheck.of(new InPlacing());

  private static Graph placed(String text) {
    return CHECK.on(X + text).andComputesTheSameValues().graph();
  }

  private static Graph placedWithPatternsOff(String text) {
    return CHECK.on(PlainCompilation.of(X + text).withPatterns(Patterns.parse("none"))).graph();
  }

  private static String types(Graph graph) {
    return graph.nodes().stream().map(Node::typeName).collect(Collectors.joining(" "));
  }

  private static String types(String text) {
    return types(placed(text));
  }

  private static List<String> constraints(Graph graph) {
    return GraphText.print(graph).lines().filter(line -> line.startsWith("order")).toList();
  }

  @Test
  void aChainNeedsNoConstraints() {
    Graph graph = placed("a = Relu(x)\nb = Transpose(a)\nc = Exp(b)\ny = Tanh(c)\noutput y");

    assertThat(types(graph)).isEqualTo("ReluInplace TransposeInplace ExpInplace Tanh");
    assertThat(constraints(graph)).isEmpty();
  }

  @Test
  void theNewestOfTwoWritersWinsAndWaitsForTheOther() {
    Graph graph = placed("a = Relu(x)\nb = Exp(x)\noutput a\noutput b");

    assertThat(types(graph)).isEqualTo("Relu ExpInplace");
    assertThat(constraints(graph)).containsExactly("order a before b");
  }

  @Test
  void preferencesReorderTheWritersAndForbidForms() {
    String rest = "\nb = Exp(x)\noutput a\noutput b";

    assertThat(constraints(placed("a = Relu(x) @prefer=[ReluInplace=11.0]" + rest)))
        .containsExactly("order b before a");
    assertThat(types("y = Relu(x) @prefer=[ReluInplace=0.0]\noutput y")).isEqualTo("Relu");
    assertThat(types("y = Relu(x) @exclude=[InPlace]\noutput y")).isEqualTo("Relu");
  }

  @Test
  void aWriterCannotWaitForWhatFollowsIt() {
    assertThat(types("a = Relu(x)\ny = Sub(a, x)\noutput y")).isEqualTo("Relu Sub");
    assertThat(types("a = Relu(x)\nb = Sin(x)\norder a before b\noutput a\noutput b"))
        .isEqualTo("Relu Sin");
    assertThat(types("a = Relu(x)\nc = Concat(a, x) axis=0\ny = Sin(c)\noutput y"))
        .isEqualTo("Relu ConcatInplace Sin");
  }

  @Test
  void onlyASideOfTheResultsSizeIsOverwrittenAndTheLeftFirst() {
    String inputs = "input row: float32[4]\ninput z: float32[4,4]\n";

    assertThat(types(inputs + "y = Add(x, z)\noutput y")).isEqualTo("AddLhsInplace");
    assertThat(types(inputs + "y = Mul(row, x)\noutput y")).isEqualTo("MulRhsInplace");
    assertThat(types(inputs + "y = Pow(row, x)\noutput y")).isEqualTo("Pow");
  }

  @Test
  void aWriterDoesNotSpoilItsOwnOtherInput() {
    assertThat(types("y = Add(x, x)\noutput y")).isEqualTo("Add");
    assertThat(types("t = Transpose(x)\ny = Add(x, t)\noutput y"))
        .isEqualTo("TransposeInplace Add");
    assertThat(types("t = Identity(x)\ny = Add(x, t)\noutput y"))
        .isEqualTo("Identity AddLhsInplace");
  }

  @Test
  void whatOutlastsTheRunIsViewedButNeverWritten() {
    String weight = "variable w: float32[2,1] = [1, -2]\n";

    assertThat(types(weight + "t = Transpose(w)\ny = Relu(t)\noutput y"))
        .isEqualTo("TransposeInplace Relu");
    assertThat(types(weight + "t = Flatten(w)\ny = Relu(t)\noutput y"))
        .isEqualTo("Flatten ReluInplace");
    assertThat(types("a = Sin(x)\ny = Relu(a)\noutput a\noutput y")).isEqualTo("Sin Relu");
    assertThat(types(weight + "a = Sin(w)\ny = Relu(a)\noutput y\nupdate w = a"))
        .isEqualTo("Sin Relu");
  }

  @Test
  void disjointPartsAreWrittenIndependently() {
    Graph graph = placed("l, r = Split(x) axis=1\na = Relu(l)\nb = Exp(r)\noutput a\noutput b");

    assertThat(types(graph)).isEqualTo("SplitInplace ReluInplace ExpInplace");
    assertThat(constraints(graph)).isEmpty();
  }

  @Test
  void aViewThatWouldMakeTwoWritersMeetIsRefused() {
    String halves = "\nl, r = Split(c) axis=0\na = Relu(l)\nb = Exp(r)\noutput a\noutput b";

    assertThat(types("c = Concat(x, x) axis=0" + halves)).startsWith("Concat SplitInplace");
    assertThat(types("s = Sin(x)\nc = Concat(x, s) axis=0" + halves))
        .isEqualTo("Sin ConcatInplace SplitInplace ReluInplace ExpInplace");
  }

  @Test
  void aWriterWaitsForTheReadersOfABroadcast() {
    Graph graph =
        placed(
            """
            constant shape: int64[3] = [2, 4, 4]
            a = Relu(x)
            e = Expand(x, shape)
            b = Sin(e)
            output a
            output b
            """);

    assertThat(types(graph)).isEqualTo("ReluInplace ExpandInplace Sin");
    assertThat(constraints(graph)).containsExactly("order b before a");
  }

  @Test
  void repeatsAndPaddingDoNotStopAWriter() {
    assertThat(types("c = Concat(x, x, x) axis=0\ny = Relu(c)\noutput y"))
        .isEqualTo("ConcatInplace ReluInplace");
    assertThat(types("p = Pad(x) pads=[1,0,0,2]\ny = Exp(p)\noutput y"))
        .isEqualTo("PadInplace ExpInplace");
    assertThat(types("y = Pad(x) pads=[1,0,0,2] mode=\"edge\"\noutput y")).isEqualTo("Pad");
  }

  @Test
  void aWriterWaitsForNoLaterRoleOrLowerPriority() {
    String rest = "\nb = Relu(x)\noutput a\noutput b";

    assertThat(types("a = Sin(x) @role=backward" + rest)).isEqualTo("Sin Relu");
    assertThat(types("a = Sin(x) @priority=-1.0" + rest)).isEqualTo("Sin Relu");
  }

  @Test
  void nothingIsSharedAcrossStages() {
    assertThat(
            types(
                """
                pipelined
                a = Relu(x) @stage=0
                t = Transpose(a) @stage=1
                b = Exp(a) @stage=1
                y = Add(t, b) @stage=1
                output y
                """))
        .isEqualTo("ReluInplace Transpose Exp AddLhsInplace");
  }

  @Test
  void dynamicNodesAreLeftAlone() {
    CHECK.on("input x: float32[n]\ny = Relu(x)\noutput y").changesNothing();
  }

  @Test
  void anEarlierMarkIsMadeSafeOrErasedEvenWithThePassOff() {
    String marked = "a = Relu(x) @inplace=ReluInplace(0)\n";
    Graph safe = placedWithPatternsOff(marked + "b = Exp(x)\noutput a\noutput b");

    assertThat(types(safe)).isEqualTo("ReluInplace Exp");
    assertThat(constraints(safe)).containsExactly("order b before a");
    assertThat(types(placedWithPatternsOff(marked + "y = Add(a, x)\noutput y")))
        .isEqualTo("Relu Add");
  }

  @Test
  void largeGraphsArePlacedInFullWithinTheBudget() {
    int count = 5000;
    String end = "y = Relu(v%d)\noutput y".formatted(count);

    assertThat(unmarked(count, i -> "v%d = Relu(v%d)".formatted(i + 1, i), end)).isZero();
    assertThat(
            unmarked(
                count,
                i -> "v%d = %s(v%d)".formatted(i + 1, i % 2 == 0 ? "Transpose" : "Flatten", i),
                end))
        .isZero();
    assertThat(unmarked(count, i -> "v%d = Relu(v0)".formatted(i + 1), end)).isEqualTo(count - 1);
  }

  private static long unmarked(int count, IntFunction<String> line, String end) {
    String body = IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    return CHECK.on("input v0: float32[2,3]\n" + body + "\n" + end).graph().nodes().stream()
        .filter(node -> node.settings().inPlace().isEmpty())
        .count();
  }
}
