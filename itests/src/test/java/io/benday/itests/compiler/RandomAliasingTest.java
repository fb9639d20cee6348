package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.pass.Patterns;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Ir;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class RandomAliasingTest {
  private static final Benday BENDAY = Benday.onClassPath();

  private static Ir prepare(AliasingGraph graph, String device, String patterns) {
    return BENDAY.prepare(
        graph.model,
        SessionOptions.defaults().withDevice(device).withPatterns(Patterns.parse(patterns)));
  }

  private static Outputs run(Ir ir, AliasingGraph graph) {
    Map<String, Tensor> fed = new HashMap<>();
    graph.inputs.forEach((name, data) -> fed.put(name, data.copy()));
    try (InferenceSession session = InferenceSession.fromIr(ir)) {
      session.run(fed); // What a run damaged would show in the next.
      Outputs outputs = session.run(fed);
      fed.forEach((name, data) -> assertThat(data.contentEquals(graph.inputs.get(name))).isTrue());
      return outputs;
    }
  }

  private static void check(Ir ir, AliasingGraph graph, Outputs expected) {
    Outputs actual = run(ir, graph);
    for (String name : expected.asMap().keySet()) {
      assertThat(actual.floats(name))
          .as(() -> name + " of\n" + GraphText.print(ir.graph()))
          .containsExactly(expected.floats(name), Offset.offset(1e-4f));
    }
  }

  @Property(seed = "2", tries = 60)
  void passesChangeNoValueAndSpareTheCallersArrays(@ForAll long seed) {
    AliasingGraph graph = new AliasingGraph(BENDAY.builder(), seed);
    Outputs expected = run(prepare(graph, "reference", "none"), graph);

    for (String device : List.of("reference", "cpu", "ipu-sim")) {
      for (String patterns : List.of("none,+InPlace", "all")) {
        check(prepare(graph, device, patterns), graph, expected);
      }
    }
  }

  @Test
  void withoutTheirConstraintsMarksAreCaughtOnReferenceAndDeclinedElsewhere() {
    int caught = 0;
    for (long seed = 0; seed < 30; seed++) {
      AliasingGraph graph = new AliasingGraph(BENDAY.builder(), seed);
      Outputs expected = run(prepare(graph, "reference", "none"), graph);
      check(unconstrained(prepare(graph, "cpu", "none,+InPlace")), graph, expected);
      check(unconstrained(prepare(graph, "ipu-sim", "none,+InPlace")), graph, expected);
      try {
        check(unconstrained(prepare(graph, "reference", "none,+InPlace")), graph, expected);
      } catch (RunFailedException e) {
        assertThat(e).hasMessageContaining("has written over it in place");
        caught++;
      }
    }

    assertThat(caught).isPositive();
  }

  private static Ir unconstrained(Ir ir) {
    Graph graph = ir.graph();
    for (Node node : graph.nodes()) {
      List.copyOf(node.orderedBefore()).forEach(later -> graph.unconstrain(node, later));
    }
    return ir;
  }
}
