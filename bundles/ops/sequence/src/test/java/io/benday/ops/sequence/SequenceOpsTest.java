package io.benday.ops.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.BendayException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.op.Evaluator;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case runs twice: on the ops' kernels, and folded into ops on tensors. */
class SequenceOpsTest {
  private static final String CONSTANTS =
      """
      constant a: float32[1] = [1]
      constant b: float32[2] = [2, 3]
      constant c: float32[1] = [4]
      constant m: float32[2,3] = [1, 2, 3, 4, 5, 6]
      constant zero: int64[] = [0]
      constant two: int64[] = [2]
      constant back: int32[] = [-1]
      constant far: int64[] = [-3]
      constant sizes: int64[3] = [1, 0, 2]
      ab = SequenceConstruct(a, b)
      """;

  private static final String JOINED = "; y = ConcatFromSequence(s) axis=0";

  private static PlainCompilation compile(String nodes) {
    return PlainCompilation.of(CONSTANTS + nodes.replace("; ", "\n") + "\noutput y");
  }

  private static Tensor run(PlainCompilation compilation) {
    Graph graph = compilation.graph();
    return (Tensor)
        new Evaluator(compilation.ops())
            .evaluate(
                Scheduler.quickSchedule(graph),
                Map.of(),
                List.of(graph.outputs().getFirst().value()))
            .getFirst();
  }

  private static void assertGives(String nodes, Shape shape, float... expected) {
    PlainCompilation folded = compile(nodes);
    for (Node node : Scheduler.quickSchedule(folded.graph())) {
      if (folded.ops().definition(node) instanceof Foldable op) {
        Expansion.expand(folded.ops(), folded.graph(), node, op::fold);
      }
    }
    for (Tensor result : List.of(run(compile(nodes)), run(folded))) {
      assertThat(result.shape()).as(nodes).isEqualTo(shape);
      assertThat(result.toFloatArray()).as(nodes).containsExactly(expected);
    }
  }

  @Test
  void insertsBeforeAPositionOrAtTheEnd() {
    assertGives("s = SequenceInsert(ab, c)" + JOINED, Shape.of(4), 1, 2, 3, 4);
    assertGives("s = SequenceInsert(ab, c, two)" + JOINED, Shape.of(4), 1, 2, 3, 4);
    assertGives("s = SequenceInsert(ab, c, zero)" + JOINED, Shape.of(4), 4, 1, 2, 3);
    assertGives("s = SequenceInsert(ab, c, back)" + JOINED, Shape.of(4), 1, 4, 2, 3);
    assertGives("e = SequenceEmpty(); s = SequenceInsert(e, c)" + JOINED, Shape.of(1), 4);
  }

  @Test
  void erasesAtAPositionOrTheLast() {
    assertGives("s = SequenceErase(ab)" + JOINED, Shape.of(1), 1);
    assertGives("s = SequenceErase(ab, zero)" + JOINED, Shape.of(2), 2, 3);
    assertGives(
        "s = SequenceErase(ab); e = SequenceErase(s); y = SequenceLength(e)", Shape.SCALAR, 0);
  }

  @Test
  void anEditLeavesItsInputAsItWas() {
    assertGives("s = SequenceErase(ab); y = SequenceAt(ab, back)", Shape.of(2), 2, 3);
    assertGives("s = SequenceInsert(ab, c); y = SequenceLength(ab)", Shape.SCALAR, 2);
  }

  @Test
  void splitsIntoSinglesEqualPiecesOrListedSizes() {
    String last = "; y = SequenceAt(s, back)";
    assertGives("s = SplitToSequence(m)" + last, Shape.of(1, 3), 4, 5, 6);
    assertGives("s = SplitToSequence(m) axis=-1 keepdims=0" + last, Shape.of(2), 3, 6);
    assertGives("s = SplitToSequence(m, two) axis=1 keepdims=0" + last, Shape.of(2, 1), 3, 6);
    assertGives("s = SplitToSequence(m, sizes) axis=1" + last, Shape.of(2, 2), 2, 3, 5, 6);
  }

  @Test
  void stacksAlongANewAxis() {
    String rows = "s = SplitToSequence(m) keepdims=0; y = ConcatFromSequence(s) new_axis=1 axis=";
    assertGives(rows + 0, Shape.of(2, 3), 1, 2, 3, 4, 5, 6);
    assertGives(rows + -1, Shape.of(3, 2), 1, 4, 2, 5, 3, 6);
  }

  @Test
  void anOptionalHoldsItsInputAndATensorStandsForItself() {
    assertGives("o = Optional(b); y = OptionalGetElement(o)", Shape.of(2), 2, 3);
    assertGives("o = Optional(ab); y = OptionalHasElement(o)", Shape.SCALAR, 1);
    assertGives("y = OptionalGetElement(b)", Shape.of(2), 2, 3);
    assertGives("y = OptionalHasElement()", Shape.SCALAR, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          y = SequenceAt(ab, two)                      | position 2 is out of range
          y = SequenceErase(ab, two)                   | position 2 is out of range
          y = SequenceInsert(ab, c, far)               | position -3 is out of range
          y = SequenceAt(ab, sizes)                    | must have one element
          y = SequenceInsert(ab, two)                  | cannot hold both
          y = SequenceLength(a)                        | must be a sequence
          y = SplitToSequence(m, sizes)                | do not add up to 2
          y = SplitToSequence(m, zero)                 | at least 1
          y = ConcatFromSequence(ab) axis=0 new_axis=1 | cannot be joined
          y = Optional()                               | needs the attribute
          """)
  void refusesWhatDoesNotFit(String node, String message) {
    assertThatThrownBy(() -> run(compile(node)))
        .isInstanceOf(BendayException.class)
        .hasMessageContaining(message);
  }
}
