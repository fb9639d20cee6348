package io.benday.onnx;

import static io.benday.onnx.Samples.branch;
import static io.benday.onnx.Samples.floats;
import static io.benday.onnx.Samples.graph;
import static io.benday.onnx.Samples.model;
import static io.benday.onnx.Samples.node;
import static io.benday.onnx.Samples.peer;
import static io.benday.onnx.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.MapType;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  @ParameterizedTest
  @ValueSource(strings = {"dense.onnx", "external.onnx"})
  void readsWhatOnnxWrote(String file) {
    Model model = Onnx.read(peer(file));
    Graph graph = model.graph();
    Node gemm = graph.nodes().getFirst();

    assertThat(model.opsets()).isEqualTo(Map.of("ai.onnx", 17));
    assertThat(model.metadata()).isEqualTo(Map.of("task", "test"));
    assertThat(graph.inputs()).hasToString("[x: float32[batch,3], b: float32[2]]");
    assertThat(graph.value("b").initializer().orElseThrow().toFloatArray()).containsExactly(8, 9);
    assertThat(graph.value("w").constant().orElseThrow())
        .hasToString("float32[2,3] {0.0, 1.0, 2.0, 3.0, 4.0, 5.0}");
    assertThat(graph.outputs().getFirst().declaredType()).hasToString("float32[?,2]");
    assertThat(gemm.op()).isEqualTo(OpId.onnx("Gemm").since(17));
    assertThat(gemm.attributes()).isEqualTo(Attributes.NONE.with("alpha", 0.5f).with("transB", 1));
    assertThat(gemm.settings()).isEqualTo(Settings.DEFAULT.withIpu(1).withStage(2).withPriority(3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float32  | 1.5, -2.0
          float64  | 0.1, -2.0
          float16  | 1.5, -2.0
          bfloat16 | 1.5, -2.0
          int8     | -128, 127
          int16    | -32768, 1
          int32    | -2147483648, 1
          int64    | -9223372036854775808, 9223372036854775807
          uint8    | 255, 1
          uint16   | 65535, 1
          uint32   | 4294967295, 1
          uint64   | 18446744073709551615, 1
          bool     | true, false
          string   | 'é, '
          """)
  void readsTheListOfEachElementType(String type, String elements) {
    Tensor tensor = Onnx.read(peer("lists.onnx")).graph().value(type).constant().orElseThrow();
    assertThat(tensor).hasToString(type + "[2] {" + elements + "}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"flat", "coordinates"})
  void makesSparseInitializersDense(String name) {
    Tensor tensor = Onnx.read(peer("lists.onnx")).graph().value(name).constant().orElseThrow();
    assertThat(tensor).hasToString("float32[2,3] {0.0, 7.0, 0.0, 0.0, 0.0, 8.0}");
  }

  @Test
  void takesListedInitializersAsConstantsWhereListingWasCompulsory() {
    Wire.Graph.Builder graph = graph("w", "w").addInitializers(floats("w", 1).addFloats(2));
    Model old = Onnx.read(model(graph).setIrVersion(3).build().toByteArray());
    assertThat(old.graph().value("w").kind()).isEqualTo(Value.Kind.CONSTANT);
    assertThat(read(graph).value("w").kind()).isEqualTo(Value.Kind.INPUT);
  }

  @Test
  void readsALongChainThatIsStoredBackwards() {
    int length = 30_000;
    Wire.Graph.Builder stored = graph("v0", "v" + length);
    for (int i = length; i > 0; i--) {
      stored.addNodes(node("v" + i, "Relu", "v" + (i - 1)));
    }
    Graph graph = read(stored);
    assertThat(Scheduler.quickSchedule(graph).getFirst().input(0).name()).isEqualTo("v0");
    assertThat(graph.outputs().getFirst().declaredType()).isEqualTo(ValueType.unknown());
  }

  @Test
  void keepsThePositionsOfWhatIsLeftOut() {
    Graph graph = read(graph("x", "h", node(",,h,", "Op", "x,,x"), node("h_unused", "Relu", "x")));
    Node node = graph.nodes().getFirst();
    assertThat(node.inputs()).containsExactly(graph.value("x"), null, graph.value("x"));
    assertThat(node.outputs()).hasSize(3).endsWith(graph.value("h"));
  }

  @Test
  void capturesOuterValuesThroughEveryScopeBetween() {
    Wire.Graph.Builder inner = graph("", "i", branch("i", graph("", "a"), graph("", "b")));
    Wire.Graph.Builder shadowing = graph("", "a", node("a", "Neg", "b"));
    Node outer = read(graph("a,b,c", "y", branch("y", inner, shadowing))).nodes().getFirst();

    assertThat(outer.captures()).extracting(Value::name).containsExactly("c", "a", "b");
    Graph yes = outer.attributes().getGraph("then_branch");
    assertThat(yes.nodes().getFirst().captures()).isEqualTo(yes.captures().subList(1, 3));
    Graph no = outer.attributes().getGraph("else_branch");
    assertThat(no.nodes().getFirst().input(0)).isEqualTo(no.captures().get(2));
    assertThat(no.outputs().getFirst().value().kind()).isEqualTo(Value.Kind.RESULT);
  }

  @Test
  void allowsOneValueAsTwoOutputs() {
    assertThat(read(graph("x", "x,x")).outputs())
        .extracting(output -> output.value().name())
        .containsExactly("x", "x");
  }

  @Test
  void readsSequencesOptionalsAndMaps() {
    TensorType floats = TensorType.of(DataType.FLOAT32, -1);
    SequenceType sequence = new SequenceType(floats);
    String pair = "[float32[2] {1.0, 2.0}, float32[1] {3.0}]";

    assertThat(Onnx.readDatum(peer("sequence.pb"), sequence).name()).isEqualTo("s");
    assertThat(((SequenceDatum) datum("sequence.pb", sequence)).elements()).hasToString(pair);
    OptionalDatum optional = (OptionalDatum) datum("optional.pb", new OptionalType(sequence));
    assertThat(((SequenceDatum) optional.element().orElseThrow()).elements()).hasToString(pair);
    assertThat(((OptionalDatum) datum("absent.pb", new OptionalType(floats))).element()).isEmpty();
    MapDatum map = (MapDatum) datum("map.pb", new MapType(DataType.INT64, floats));
    assertThat(map.keys().toLongArray()).containsExactly(4, 5);
    assertThat(map.values()).hasToString(pair);
  }

  private static Datum datum(String file, ValueType declared) {
    return Onnx.readDatum(peer(file), declared).datum();
  }
}
