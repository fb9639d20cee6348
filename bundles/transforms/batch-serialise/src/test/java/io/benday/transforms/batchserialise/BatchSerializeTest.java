package io.benday.transforms.batchserialise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.Rewritten;
import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchSerializeTest {
  private static final TransformCheck CHECK = TransformCheck.of(new BatchSerialize());

  /** All axes are as long as the batch, so that sizes tell nothing of where it is. */
  private static final String SOURCES =
      """
      input x: float32[3,3,3]
      input m: float32[3,3]
      input i: int64[3,3]
      input labels: int64[3]
      variable w: float32[3,3] = [1, 2, 3, -1, 0, 2, 4, -2, 1]
      variable v: float32[3] = [1, 2, 3]
      variable k: float32[2,3,1] = [1, 2, 3, -1, 0, 2]
      constant zero: int64[1] = [0]
      constant one: int64[1] = [1]
      constant end: int64[1] = [9]
      constant back: int64[1] = [-1]
      constant past: int64[1] = [-9]
      constant rows: int64[2] = [9, 3]
      constant wide: int64[4] = [2, 3, 3, 3]
      constant inner: int64[4] = [0, 1, 0, 1]
      constant shift: int64[4] = [1, 0, -1, 0]
      """;

  private static Rewritten serialised(String text, int factor) {
    return CHECK.on(
        PlainCompilation.of(text)
            .withOption("batchSerializationSettings.factor", Integer.toString(factor)));
  }

  private static long slicesOfTheNamedNode(String statements) {
    Graph graph =
        serialised(SOURCES + statements.replace(';', '\n') + " @name=\"last\"\noutput y", 2)
            .andComputesTheSameValues()
            .graph();
    String type = statements.replaceAll(".*= (\\w+)\\(.*", "$1");
    return graph.nodes().stream()
        .filter(node -> node.name().equals("last") && node.is(type))
        .count();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y = Mul(x, w)",
        "y = Mul(x, m)",
        "y = MatMul(x, w)",
        "y = MatMul(x, v)",
        "y = MatMul(v, x)",
        "y = MatMul(w, x)",
        "y = MatMul(w, m)",
        "t = Transpose(x) perm=[0,2,1]; y = MatMul(x, t)",
        "t = Transpose(x) perm=[1,2,0]; y = Softmax(t) axis=0",
        "t = Transpose(m); y = MatMul(w, t)",
        "y = Gemm(m, w, v) transB=1",
        "y = Gemm(w, m, w) transB=1",
        "y = Gemm(m, m) transA=1",
        "r = Reshape(x, rows); y = Relu(r)",
        "y = Expand(x, wide)",
        "y = Slice(x, one, end, one)",
        "y, z = Split(x) axis=1 num_outputs=2",
        "y = Pad(m, inner)",
        "y = Gather(w, i)",
        "y = Gather(x, one) axis=1",
        "y = GatherElements(m, i) axis=1",
        "y = CumSum(x, one)",
        "y = Conv(x, k)",
        "y = MaxPool(x) kernel_shape=[2]",
        "y = LayerNormalization(x, v, v)",
        "y = BatchNormalization(x, v, v, v, v)",
        "y = ReduceMax(x, one) keepdims=0",
        "y = ReduceSum(x, zero)",
        "y = ReduceMean(x)",
        "y = ArgMax(x) axis=2",
        "y = SoftmaxCrossEntropyLoss(m, labels)",
        "y = SoftmaxCrossEntropyLoss(x, i, v) ignore_index=0",
        "y = NegativeLogLikelihoodLoss(m, labels, v)",
        "s = Softmax(x) axis=0; y = Relu(s)"
      })
  void slicesWhatKeepsRowsApart(String statements) {
    assertThat(slicesOfTheNamedNode(statements)).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y = Softmax(x) axis=0",
        "t = Transpose(x) perm=[1,2,0]; y = Softmax(t)",
        "y = ReduceMax(x, zero)",
        "y = Slice(x, end, past, zero, back)",
        "y = Pad(m, shift)",
        "y = Gather(x, one)",
        "y = CumSum(x, zero)",
        "y = Gemm(m, m, v) transA=1",
        "y = Concat(x, x) axis=0",
        "y = LayerNormalization(x, v, v) axis=0",
        "y, a, b = BatchNormalization(x, v, v, v, v) training_mode=1",
        "y, at = MaxPool(x) kernel_shape=[2]",
        "y = Relu(x) @prunable=false",
        "y = Relu(x) @exclude=[BatchSerialize]",
        "a = Neg(x); order a before y; y = Relu(x)",
        "y = Relu(w)"
      })
  void keepsWholeWhatMixesRowsOrIsPinned(String statements) {
    assertThat(slicesOfTheNamedNode(statements)).isEqualTo(1);
  }

  @Test
  void runsOneSliceAfterAnotherBetweenJoins() {
    Graph graph =
        serialised(
                """
        input x: float32[4,2]
        a = Exp(x)
        b = Neg(a)
        c = Softmax(b) axis=0
        d = Sin(c)
        y = Cos(d)
        output y
        """,
                2)
            .graph();
    assertThat(Scheduler.schedule(graph))
        .map(Node::typeName)
        .filteredOn(type -> !type.equals("Slice"))
        .containsExactly(
            "Exp", "Neg", "Exp", "Neg", "Concat", "Softmax", "Sin", "Cos", "Sin", "Cos", "Concat");
  }

  @Test
  void makesNoMoreSlicesThanRows() {
    Graph graph =
        serialised("input x: float32[3,2]\ny = Exp(x)\noutput y", 8)
            .andComputesTheSameValues()
            .graph();
    assertThat(graph.nodes()).filteredOn(node -> node.is("Exp")).hasSize(3);
    serialised("input x: float32[1,2]\ny = Exp(x)\noutput y", 8).changesNothing();
  }

  @Test
  void isOffUnlessAsked() {
    CHECK.on("input x: float32[4]\ny = Exp(x)\noutput y").changesNothing();
  }

  @Test
  void refusesTwoFactors() {
    PlainCompilation both =
        PlainCompilation.of("input x: float32[4]")
            .withOption("batchSerializationSettings.factor", "2")
            .withOption("batchSerializationFactor", "4");
    assertThatThrownBy(() -> CHECK.on(both))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("give only one");
  }
}
