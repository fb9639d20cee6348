package io.benday.patterns.removenoops;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Graph;
import io.benday.testkit.PatternCheck;
import io.benday.testkit.Rewritten;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoveNoOpsTest {
  private static Rewritten removed(String node) {
    return PatternCheck.of(new RemoveNoOps())
        .on(
            """
            input x: float32[3,3]
            input open: float32[3,?]
            constant zero: float32[] = [0]
            constant ones: float32[1,3] = [1, 1, 1]
            constant deep: float32[1,1,1] = [1]
            constant nearly: float32[3] = [1, 1, 1.00001]
            variable learned: float32[3] = [1, 1, 1]
            constant same: int64[2] = [3, 3]
            constant flat: int64[1] = [9]
            constant first: int64[1] = [0]
            constant back: int64[1] = [-1]
            constant far: int64[1] = [-9]
            y = %s
            output y
            """
                .formatted(node));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Identity(x)",
        "Add(zero, x)",
        "Sub(x, zero)",
        "Mul(ones, x)",
        "Div(x, ones)",
        "Pow(x, ones)",
        "Reshape(x, same)",
        "Expand(x, same)",
        "Flatten(x)",
        "Concat(x) axis=0",
        "Transpose(x) perm=[0,1]",
        "Slice(x, first, flat)"
      })
  void removes(String node) {
    Graph graph = removed(node).andComputesTheSameValues().graph();
    assertThat(graph.nodes()).isEmpty();
    assertThat(graph.outputs().getFirst().value().name()).isEqualTo("x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sub(zero, x)",
        "Div(ones, x)",
        "Mul(x, nearly)",
        "Mul(x, learned)",
        "Mul(x, deep)",
        "Mul(open, ones)",
        "Expand(open, same)",
        "Reshape(x, flat)",
        "Concat(x, x) axis=0",
        "Transpose(x)",
        "Slice(x, back, far, first, back)"
      })
  void keeps(String node) {
    removed(node).changesNothing();
  }
}
