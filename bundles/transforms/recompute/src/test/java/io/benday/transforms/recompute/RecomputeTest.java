package io.benday.transforms.recompute;

import static io.benday.transforms.recompute.Training.cloned;
import static io.benday.transforms.recompute.Training.recomputed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecomputeTest {
  private static final String MARKED = "@recomputation=recompute";
  private static final String CHECKPOINT = "@recomputation=checkpoint";

  private static final class Logged implements OpDefinition, PlainKernel {
    @Override
    public OpId id() {
      return new OpId("toy", "Logged", 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.type(0));
    }

    @Override
    public boolean hasSideEffects() {
      return true;
    }

    @Override
    public void evaluate(Invocation call) {
      call.output(0).mapFrom(call.input(0), x -> x);
    }
  }

  /** Takes the ends of the lines for a, b and c. */
  private static String chain(String first, String second, String third) {
    return """
        input x: float32[4]
        a = Tanh(x) %s
        b = Tanh(a) %s
        c = Tanh(b) %s
        loss = ReduceSum(c) keepdims=0
        dc = Neg(c) @role=backward
        db = Mul(dc, b) @role=backward
        da = Mul(db, a) @role=backward
        output loss
        output da
        """
        .formatted(first, second, third);
  }

  /** Each of the layers' results is read by the backward pass. */
  private static String layers(int count) {
    StringBuilder text = new StringBuilder("input h0: float32[16]\n");
    for (int layer = 1; layer <= count; layer++) {
      text.append("h%d = Sin(h%d)\n".formatted(layer, layer - 1));
    }
    text.append("loss = ReduceSum(h%d) keepdims=0\n".formatted(count));
    text.append("d%d = Neg(h%1$d) @role=backward\n".formatted(count));
    for (int layer = count - 1; layer > 0; layer--) {
      text.append("slope%d = Cos(h%1$d) @role=backward\n".formatted(layer));
      text.append("d%d = Mul(d%d, slope%1$d) @role=backward\n".formatted(layer, layer + 1));
    }
    return text + "output loss\noutput d1\n";
  }

  @Test
  void aMarkedNodeIsClonedAndWaitsUntilTheBackwardPassReachesIt() {
    recomputed("None", chain(MARKED, "", ""))
        .rewritesTo(
            """
            a = Tanh(x) @recomputation=recompute
            b = Tanh(a)
            c = Tanh(b)
            loss = ReduceSum(c) keepdims=0
            dc = Neg(c) @role=backward
            db = Mul(dc, b) @role=backward
            again = Tanh(x) @role=recomputed
            da = Mul(db, again) @role=backward
            order loss before dc
            order db before again
            """);
  }

  @Test
  void aRunOfMarkedNodesIsClonedOnceBehindOneConstraint() {
    recomputed("None", chain(MARKED, MARKED, ""))
        .rewritesTo(
            """
            a = Tanh(x) @recomputation=recompute
            b = Tanh(a) @recomputation=recompute
            c = Tanh(b)
            loss = ReduceSum(c) keepdims=0
            dc = Neg(c) @role=backward
            a2 = Tanh(x) @role=recomputed
            b2 = Tanh(a2) @role=recomputed
            db = Mul(dc, b2) @role=backward
            da = Mul(db, a2) @role=backward
            order loss before dc
            order dc before a2
            """);
  }

  @Test
  void withoutMarksOrAModeNothingChanges() {
    recomputed("None", chain("", CHECKPOINT, "")).changesNothing();
  }

  @Test
  void inferenceIgnoresTheOptionAndTheMarks() {
    TransformCheck.of(new Recompute())
        .on(PlainCompilation.of(chain(MARKED, "", "")).withOption("autoRecomputation", "Pipeline"))
        .changesNothing();
  }

  @Test
  void recomputeAllSparesCheckpointsAndNodesThatExcludeIt() {
    assertThat(cloned(recomputed("RecomputeAll", chain("", "", ""))))
        .containsExactly("a", "b", "c");
    assertThat(cloned(recomputed("RecomputeAll", chain("", CHECKPOINT, "@exclude=[Recompute]"))))
        .containsExactly("a");
  }

  @Test
  void aSideEffectHappensOnce() {
    String text = chain("", "", "").replace("Tanh(a)", "toy::Logged@1(a)");
    assertThat(cloned(recomputed("RecomputeAll", text, new Logged()))).containsExactly("a", "c");
  }

  @Test
  void aSubgraphIsClonedWithItsCapturesUnlessItHasASideEffect() {
    String text =
        """
        input x: float32[4]
        a = Tanh(x)
        b = toy::Call@1() @captures=[a] body=graph {
          capture a: float32[4]
          r = %s(a)
          output r
        }
        loss = ReduceSum(b) keepdims=0
        d = Neg(b) @role=backward
        output loss
        output d
        """;
    OpDefinition call =
        new OpDefinition() {
          @Override
          public OpId id() {
            return new OpId("toy", "Call", 1);
          }

          @Override
          public List<ValueType> infer(Operands operands) {
            return List.of(operands.node().captures().getFirst().type());
          }
        };
    TransformCheck check = TransformCheck.of(new Recompute());
    Graph pure = check.on(Training.of("RecomputeAll", text.formatted("Exp"), call)).graph();
    assertThat(Training.clonesIn(pure).getLast().captures())
        .containsExactly(pure.value("Recomputed___a"));
    check
        .on(Training.of("RecomputeAll", text.formatted("toy::Logged@1"), call, new Logged()))
        .changesNothing();
  }

  @Test
  void normOnlyClonesTheNorms() {
    String text = chain("", "", "").replace("Tanh(a)", "LayerNormalization(a, x)");
    assertThat(cloned(recomputed("NormOnly", text))).containsExactly("b");
  }

  @Test
  void aModeCannotBeMixedWithMarks() {
    assertThatThrownBy(() -> recomputed("Standard", chain("", MARKED, "")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("'b'", "autoRecomputation=Standard");
    assertThatThrownBy(
            () -> new MarkRecomputation().apply(Training.of("NormOnly", chain("", MARKED, ""))))
        .hasMessageContainingAll("'b'", "autoRecomputation=NormOnly");
  }

  @Test
  void thePipelineModeNeedsAPipeline() {
    assertThatThrownBy(() -> recomputed("Pipeline", chain("", "", "")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("enablePipelining=true");
  }

  /** Ten equal layers fit in the room of four, as segments of 4, 3, 2 and 1. */
  @Test
  void standardMakesLaterSegmentsShorter() {
    assertThat(cloned(recomputed("Standard", layers(10))))
        .containsExactly("h1", "h2", "h3", "h5", "h6", "h8");
  }

  @Test
  void standardCutsAtTheUsersCheckpoint() {
    String text = layers(5).replace("Sin(h2)", "Sin(h2) " + CHECKPOINT);
    assertThat(cloned(recomputed("Standard", text))).containsExactly("h1", "h2");
  }

  @Test
  void standardCutsWhereLittleIsAlive() {
    String text =
        """
        input x: float32[1]
        constant ramp: float32[64] = %s
        a = Mul(x, ramp)
        b = ReduceMean(a)
        c = Mul(b, ramp)
        d = ReduceMean(c)
        e = Mul(d, ramp)
        loss = ReduceSum(e) keepdims=0
        de = Neg(e) @role=backward
        dc = Mul(de, c) @role=backward
        da = Mul(dc, a) @role=backward
        output loss
        output da
        """
            .formatted(IntStream.range(0, 64).boxed().toList());
    assertThat(cloned(recomputed("Standard", text))).containsExactly("a", "c");
  }

  /** The Cos nodes read forward values alone, so they say nothing of how far the pass has come. */
  @Test
  void evenTheMostEagerOrderRecomputesASegmentOnlyWhenItIsNeeded() {
    Graph graph = recomputed("Standard", layers(10)).graph();
    Training.clonesIn(graph).forEach(node -> node.setSettings(node.settings().withPriority(1)));
    List<String> order =
        Scheduler.quickSchedule(graph).stream().map(node -> node.output(0).name()).toList();
    assertThat(order)
        .containsSubsequence(
            "loss", "Recomputed___h8", "d8", "Recomputed___h5", "d5", "Recomputed___h1");
  }

  @Test
  void aDeepGraphNeedsNoDeepStack() {
    PlainCompilation compilation = Training.of("Standard", layers(5050));
    new Recompute().apply(compilation);
    List<Node> clones = Training.clonesIn(compilation.graph());
    // 100 + 99 + ... + 1 = 5050, and one result of each segment is kept.
    assertThat(clones.size()).isBetween(4900, 4960);
  }
}
