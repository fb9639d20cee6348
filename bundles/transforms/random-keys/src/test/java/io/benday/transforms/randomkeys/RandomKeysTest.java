package io.benday.transforms.randomkeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;

class RandomKeysTest {
  private static Graph keyed(String nodes) {
    PlainCompilation compilation =
        PlainCompilation.of("input x: float32[3]\n" + nodes + "\noutput y").withOption("seed", "7");
    TransformCheck.of(new RandomKeys()).on(compilation);
    return compilation.graph();
  }

  @Test
  void allNodesShareOneSeedAndOneCount() {
    Graph graph = keyed("a = RandomUniformLike(x)\ny = Bernoulli(a)");
    assertThat(graph.sources(Value.Kind.STATE))
        .extracting(state -> state.initializer().orElseThrow().getLong(0))
        .containsExactly(7L, 0L);
    assertThat(graph.updates()).hasSize(1);
    assertThat(graph.nodes())
        .noneMatch(node -> node.is("RandomUniformLike") || node.is("Bernoulli"));
  }

  /** Runs of a graph with state would have to take turns. */
  @Test
  void aGraphThatDrawsNothingGetsNoState() {
    Graph graph = keyed("y = Dropout@10(x) ratio=0.5");
    assertThat(graph.nodes()).isEmpty();
    assertThat(graph.sources(Value.Kind.STATE)).isEmpty();
  }
}
