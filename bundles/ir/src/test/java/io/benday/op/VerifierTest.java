package io.benday.op;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.BendayException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.ops.toy.ToyOp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifierTest {
  private static final String SOURCES = "input x: float32[2]\nstate s: float32[3] = [0, 0, 0]\n";

  private static void verify(String statements) {
    Verifier.verify(GraphText.parse(SOURCES + statements.replace(';', '\n')), ToyOp.catalog());
  }

  @Test
  void acceptsTypesThatAreKnownBetterOrWorseThanInferred() {
    assertThatCode(() -> verify("a: float32[?] = Neg(x); b: float32[3] = Loose(a); update s = b"))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a = Neg(b); b = Neg(a)                               | cycle
          a = Missing(x)                                       | Missing node for 'a': no installed
          a: float32[3] = Neg(x)                               | Neg node for 'a': output 'a' is marked float32[3]
          a: float32[2] = Neg(x); update s = a                 | s: float32[3] cannot be updated with a
          a = Neg(x) g=graph { capture c: ? }                  | subgraph 'g': it has 1 captures
          a = Neg(x) g=graph { capture c: bool[] } @captures=[x] | capture c: bool[] is given x
          a = Neg(x) g=graph { b = Missing() }                 | Neg node for 'a', subgraph 'g': Missing
          """)
  void namesTheFault(String statements, String message) {
    assertThatThrownBy(() -> verify(statements))
        .isInstanceOf(BendayException.class)
        .hasMessageContaining(message);
  }

  @Test
  void findsAUseByANodeThatWasRemoved() {
    Graph graph = GraphText.parse(SOURCES + "a = Neg(x)");
    Node removed = graph.nodes().getFirst();
    graph.remove(removed);
    removed.setInput(0, graph.value("x"));
    assertThatThrownBy(() -> Verifier.verify(graph, ToyOp.catalog()))
        .hasMessage("'x' is read by Neg node for 'a', which is not in the graph");
  }
}
