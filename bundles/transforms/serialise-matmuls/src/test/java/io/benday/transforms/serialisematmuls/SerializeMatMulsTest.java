package io.benday.transforms.serialisematmuls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Scheduler;
import io.benday.op.Evaluator;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.Rewritten;
import io.benday.testkit.TransformCheck;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SerializeMatMulsTest {
  private static final TransformCheck CHECK = TransformCheck.of(new SerializeMatMuls());

  private static String marks(String mode, int factor) {
    return " __serialize_matmul_mode=\"%s\" __serialize_matmul_factor=%d".formatted(mode, factor);
  }

  private static Rewritten product(String left, String right, String statement) {
    return CHECK.on(
        "input a: %s\ninput b: %s\ninput c: float32[4,6]\ninput row: float32[6]\ny = %s\noutput y"
            .formatted(left, right, statement));
  }

  private static long count(Rewritten result, String type) {
    return result.graph().nodes().stream().filter(node -> node.is(type)).count();
  }

  @ParameterizedTest
  @ValueSource(strings = {"input_channels", "reducing_dim", "output_channels"})
  void eachModeCutsEachKindOfProduct(String mode) {
    for (String[] form :
        new String[][] {
          {"[4,8]", "[8,6]", "MatMul(a, b)"},
          {"[3,1,4,8]", "[5,8,6]", "MatMul(a, b)"},
          {"[4,8]", "[8,6]", "Gemm(a, b, c) alpha=2.0 beta=3.0"},
          {"[8,4]", "[6,8]", "Gemm(a, b, row) transA=1 transB=1"}
        }) {
      Rewritten result =
          product("float32" + form[0], "float32" + form[1], form[2] + marks(mode, 2))
              .andComputesTheSameValues();
      assertThat(count(result, "MatMul") + count(result, "Gemm")).isEqualTo(2);
      CHECK.on(PlainCompilation.of(result.graph())).changesNothing();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"[3,4,8]|[8]|input_channels", "[8]|[3,8,6]|output_channels", "[8]|[8]|reducing_dim"})
  void cutsProductsWithVectors(String left, String right, String mode) {
    Rewritten result =
        product("float32" + left, "float32" + right, "MatMul(a, b)" + marks(mode, 2));
    assertThat(count(result.andComputesTheSameValues(), "MatMul")).isEqualTo(2);
  }

  @Test
  void aHiddenLayerBetweenTwoProductsIsNeverWhole() {
    CHECK
        .on(
            """
        input x: float32[3,4]
        input u: float32[4,6]
        input v: float32[6,2]
        p = MatMul(x, u) %s
        h = Relu(p)
        y = MatMul(h, v) %s
        output y
        """
                .formatted(marks("output_channels", 2), marks("reducing_dim", 2)))
        .rewritesTo(
            """
        u0, u1 = Split(u) axis=-1 num_outputs=2
        v0, v1 = Split(v) axis=-2 num_outputs=2
        p0 = MatMul(x, u0)
        p1 = MatMul(x, u1)
        h0 = Relu(p0)
        h1 = Relu(p1)
        y0 = MatMul(h0, v0)
        y1 = MatMul(h1, v1)
        y = Add(y0, y1)
        """)
        .andComputesTheSameValues();
  }

  /** In float16, 2048 + 1 rounds back to 2048, so only a wider sum reaches 2050. */
  @Test
  void keepsPrecisionInPartialSums() {
    Tensor left = Tensor.of(new float[] {2048, 1, 1}, 1, 3).cast(DataType.FLOAT16);
    Tensor right = Tensor.of(new float[] {1, 1, 1}, 3, 1).cast(DataType.FLOAT16);
    Graph graph =
        product(
                "float16[1,3]",
                "float16[3,1]",
                "MatMul(a, b) __serialize_matmul_precision=1" + marks("reducing_dim", 3))
            .graph();
    List<Datum> results =
        new Evaluator(PlainCompilation.of(graph).ops())
            .evaluate(
                Scheduler.quickSchedule(graph),
                Map.of(graph.value("a"), left, graph.value("b"), right),
                List.of(graph.value("y")));
    assertThat(((Tensor) results.getFirst()).toFloatArray()).containsExactly(2050);
  }

  @Test
  void leavesOnePieceAndUnknownSizesAlone() {
    product("float32[4,8]", "float32[8,6]", "MatMul(a, b)" + marks("none", 2)).changesNothing();
    product("float32[4,8]", "float32[8,6]", "MatMul(a, b)" + marks("reducing_dim", 1))
        .changesNothing();
    product("float32[n,8]", "float32[8,6]", "MatMul(a, b)" + marks("input_channels", 2))
        .changesNothing();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      reducing_dim    | 3 | the factor 3 does not divide their size, 8
      output_channels | 2 | input 1 is a vector
      rows            | 2 | but is 'rows'
      input_channels  | 0 | 1 or more, but is 0
      """)
  void refusesWhatCannotBeDone(String mode, int factor, String message) {
    assertThatThrownBy(
            () -> product("float32[4,8]", "float32[8]", "MatMul(a, b)" + marks(mode, factor)))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("MatMul node for 'y'", message);
  }
}
