package io.benday.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import java.util.List;
import org.junit.jupiter.api.Test;

class GraphTest {
  private final Graph graph =
      GraphText.parse(
          """
          input x: float32[2]
          state s: float32[2] = [0, 0]
          a = Neg(x) @name="first" @stage=1
          b = Add(a, a)
          c = If(x) @captures=[a]
          order c before b
          output a
          output b
          update s = a
          """);

  private Node node(String result) {
    return graph.value(result).producer().orElseThrow();
  }

  @Test
  void replacingUsesReachesInputsCapturesOutputsAndUpdates() {
    Value x = graph.value("x");
    graph.replaceUses(graph.value("a"), x);
    assertThat(graph.value("a").isUsed()).isFalse();
    assertThat(node("b").inputs()).containsExactly(x, x);
    assertThat(node("c").captures()).containsExactly(x);
    assertThat(graph.findOutput("a").orElseThrow().value()).isEqualTo(x);
    assertThat(graph.updates().getFirst().value()).isEqualTo(x);
  }

  @Test
  void refusesToRemoveWhatIsInUse() {
    assertThatThrownBy(() -> graph.remove(node("a"))).hasMessageContaining("still in use");
    assertThatThrownBy(() -> graph.remove(graph.value("s"))).hasMessageContaining("in use");
  }

  @Test
  void removingANodeKeepsTheOrderThroughIt() {
    graph.constrain(node("a"), node("c"));
    graph.remove(node("c"));
    assertThat(node("a").orderedBefore()).containsExactly(node("b"));
    assertThat(node("b").orderedAfter()).containsExactly(node("a"));
    assertThat(graph.value("x").hasSingleUse()).isTrue();
    assertThat(graph.findValue("c")).isEmpty();
  }

  @Test
  void aCopyIsEqualAndIndependent() {
    String original = GraphText.print(graph);
    Graph copy = graph.copy();
    assertThat(GraphText.print(copy)).isEqualTo(original);
    copy.replaceUses(copy.value("a"), copy.value("x"));
    copy.rename(copy.value("x"), "renamed");
    assertThat(GraphText.print(graph)).isEqualTo(original);
    assertThatThrownBy(() -> graph.addOutput(copy.value("c"))).hasMessageContaining("not in this");
  }

  @Test
  void aFreshNameAvoidsValuesAndOutputs() {
    graph.rename(graph.value("b"), "b_1");
    assertThat(graph.freshName("b")).isEqualTo("b_2");
    assertThat(graph.freshName("new")).isEqualTo("new");
  }

  @Test
  void aRefusedNodeLeavesNothingBehind() {
    assertThatThrownBy(
            () -> graph.addNode(OpId.onnx("Split"), Attributes.NONE, List.of(), List.of("p", "a")))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining("'a' is defined twice");
    assertThat(graph.findValue("p")).isEmpty();
  }
}
