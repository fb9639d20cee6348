package io.benday.op;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.error.RunFailedException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.OpId;
import io.benday.ops.toy.ToyOp;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OpCatalogTest {
  private static Registry.Entry since(int version, int ranking) {
    ToyOp op = new ToyOp(OpId.onnx("Op").since(version), operands -> operands.type(0), _ -> {});
    return new Registry.Entry(op, new Origin("bundle" + version, "1.0.0"), ranking);
  }

  private static Optional<Integer> chosen(int opset, Registry.Entry... entries) {
    return new OpCatalog(Registry.of(List.of(entries)))
        .find(OpId.onnx("Op").since(opset))
        .map(definition -> definition.id().version());
  }

  @Test
  void choosesTheLatestDefinitionThatCoversTheOpset() {
    assertThat(chosen(12, since(6, 0), since(13, 0), since(11, 0))).contains(11);
    assertThat(chosen(13, since(6, 0), since(13, 0), since(11, 0))).contains(13);
    assertThat(chosen(5, since(6, 0))).isEmpty();
  }

  @Test
  void rankingCountsOnlyAmongThoseThatCover() {
    assertThat(chosen(20, since(6, 1), since(13, 0))).contains(6);
    assertThat(chosen(12, since(6, 0), since(13, 1))).contains(6);
  }

  @Test
  void whatIsNotYetKnownMakesANodeDynamic() {
    Graph graph = GraphText.parse("input x: ?\ny: float32[1] = Neg(x)");
    ToyOp.catalog().inferTypes(graph);
    assertThat(graph.value("y").type()).isEqualTo(ValueType.unknown());
  }

  @Test
  void blamesTheModelOrTheBundleWhicheverIsAtFault() {
    OpCatalog ops =
        ToyOp.catalog(new ToyOp(OpId.onnx("Bug"), _ -> List.<ValueType>of().getFirst(), _ -> {}));
    assertThatThrownBy(() -> ops.inferTypes(GraphText.parse("input x: bool[]\ny = Neg(x)")))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("Neg node for 'y'", "floating-point");
    assertThatThrownBy(() -> ops.inferTypes(GraphText.parse("y = Bug()")))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("op Bug of bundle");
    assertThatThrownBy(() -> ops.inferTypes(GraphText.parse("y = other::Neg()")))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("op Neg of domain other");
  }
}
