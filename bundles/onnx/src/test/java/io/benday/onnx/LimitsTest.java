package io.benday.onnx;

import static io.benday.onnx.Samples.branch;
import static io.benday.onnx.Samples.floats;
import static io.benday.onnx.Samples.graph;
import static io.benday.onnx.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.UnsupportedModelException;
import io.benday.io.Limit;
import io.benday.ir.Model;
import io.benday.onnx.wire.Wire;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  @ParameterizedTest
  @ValueSource(ints = {33, 80})
  void refusesDeepSubgraphsUntilTheLimitIsRaised(int depth) {
    assertThat(read(branches(32)).nodeCount()).isOne();
    assertOver("maxNesting", branches(depth));
    Limit.NESTING.set(depth);
    try {
      Model saved = Onnx.read(Onnx.toBytes(Model.of(read(branches(depth)))));
      assertThat(saved.graph().nodeCount()).isOne();
    } finally {
      Limit.NESTING.set(32);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {33, 200})
  void refusesDeepTypes(int depth) {
    Wire.Type type = Wire.Type.getDefaultInstance();
    for (int level = 0; level < depth; level++) {
      type =
          Wire.Type.newBuilder()
              .setSequence(Wire.ContainerType.newBuilder().setElement(type))
              .build();
    }
    assertOver(
        "maxNesting", graph("", "x").addInputs(Wire.Port.newBuilder().setName("x").setType(type)));
  }

  @Test
  void refusesAHighRank() {
    assertOver(
        "maxRank",
        graph("", "w")
            .addInitializers(floats("w", 1).addAllDims(Collections.nCopies(64, 1L)).addFloats(1)));
  }

  @Test
  void refusesASparseTensorOfAVastShapeBeforeAllocating() {
    assertOver(
        "maxUnpackedBytes",
        graph("", "w")
            .addSparseInitializers(
                Wire.SparseTensor.newBuilder().setValues(floats("w", 0)).addDims(2_000_000_000L)));
  }

  private static Wire.Graph.Builder branches(int depth) {
    Wire.Graph.Builder graph = graph("", "c");
    for (int level = 1; level <= depth; level++) {
      String result = "y" + level;
      graph = graph(level == depth ? "c" : "", result, branch(result, graph, graph("", "c")));
    }
    return graph;
  }

  private static void assertOver(String limit, Wire.Graph.Builder graph) {
    assertThatThrownBy(() -> read(graph))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("--limit " + limit + "=");
  }
}
