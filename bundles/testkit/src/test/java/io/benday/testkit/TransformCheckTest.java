package io.benday.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TransformCheckTest {
  private static final String STEP =
      """
      input x: float32[2]
      state s: float32[2] = [1, 2]
      y = test::Twice(x)
      next = test::Twice(s)
      output y
      update s = next
      """;

  private record Edit(Consumer<Graph> action) implements Transform {
    @Override
    public String name() {
      return "Edit";
    }

    @Override
    public Set<Phase> phases() {
      return Set.of(Phase.SIMPLIFY);
    }

    @Override
    public void apply(Compilation compilation) {
      action.accept(compilation.graph());
    }
  }

  private static Rewritten after(String text, Consumer<Graph> action) {
    return TransformCheck.of(new Edit(action)).on(PlainCompilation.of(text, new Twice()));
  }

  @Test
  void saysWhenNothingChanged() {
    Rewritten same = after(STEP, _ -> {}).changesNothing().andComputesTheSameValues();

    assertThatThrownBy(() -> same.rewritesTo("y = test::Twice(s)\nnext = test::Twice(s)"))
        .hasMessageContaining("nothing changed");
  }

  @Test
  void findsAWrongUpdate() {
    Rewritten crossed = after(STEP, g -> g.replaceUses(g.value("next"), g.value("y")));

    assertThatThrownBy(crossed::andComputesTheSameValues).hasMessageContaining("update of 's'");
    assertThatThrownBy(crossed::changesNothing).hasMessageContaining("unexpected: update s = y");
  }

  @Test
  void findsALostOutput() {
    assertThatThrownBy(after(STEP, graph -> graph.removeOutput("y"))::andComputesTheSameValues)
        .hasMessageContaining("gives [update of 's'], not [output 'y', update of 's']");
  }

  @Test
  void findsAnInvalidGraph() {
    TensorType wrong = TensorType.of(DataType.INT64, 9);

    assertThatThrownBy(() -> after(STEP, graph -> graph.value("y").setType(wrong)))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining("int64[9]");
  }

  @Test
  void aGraphWithoutResultsProvesNothing() {
    Rewritten idle = after("input x: float32[2]\ny = test::Twice(x)", _ -> {});

    assertThatThrownBy(idle::andComputesTheSameValues).hasMessageContaining("nothing to compare");
  }
}
