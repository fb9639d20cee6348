package io.benday.op;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.ops.toy.ToyOp;
import io.benday.tensor.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

class EmitterTest {
  private final Graph graph =
      GraphText.parse(
          """
          input x: float32[2]
          first: float32[2] = Relu(x)
          y: float32[2] = Neg(x)
          order first before y
          output y
          """);
  private final String original = GraphText.print(graph);
  private final Value x = graph.value("x");
  private final Node negation = graph.value("y").producer().orElseThrow();
  private final Emitter emitter =
      new Emitter(ToyOp.catalog(), graph, Settings.DEFAULT.withIpu(1), "made");

  @Test
  void aReplacementTakesOverTheNameAndTheOrder() {
    emitter.replace(negation, List.of(emitter.scale(x, -1)));
    assertThat(GraphText.print(graph))
        .contains("y: float32[2] = Mul(x, constant) @name=\"made\" @ipu=1", "order first before y")
        .doesNotContain("Neg");
  }

  @Test
  void anExistingValueKeepsItsOwnName() {
    emitter.replace(negation, List.of(x));
    assertThat(GraphText.print(graph)).contains("output y = x");
  }

  @Test
  void aReplacementOfTheWrongTypeChangesNothing() {
    List<Value> wrong = List.of(emitter.longs(1, 2));
    assertThatThrownBy(() -> emitter.replace(negation, wrong))
        .hasMessageContaining("cannot replace");
    emitter.discard();
    assertThat(GraphText.print(graph)).isEqualTo(original);
  }

  @Test
  void aNodeThatIsRefusedOrDiscardedLeavesNoTrace() {
    Value sum = emitter.add(x, x);
    assertThatThrownBy(() -> emitter.add(sum, emitter.constant(Tensor.of(new float[3]))))
        .isInstanceOf(InvalidModelException.class);
    emitter.discard();
    assertThat(GraphText.print(graph)).isEqualTo(original);
  }
}
