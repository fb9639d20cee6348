package io.benday.onnx;

import static io.benday.onnx.Samples.parse;
import static io.benday.onnx.Samples.peer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest {
  @TempDir Path folder;

  @Test
  void storesInitializersAndPortsAsOnnxDoes() throws IOException {
    Wire.Graph theirs = Wire.Model.parseFrom(Files.readAllBytes(peer("dense.onnx"))).getGraph();
    Wire.Graph ours = stored(Onnx.read(peer("dense.onnx"))).getGraph();
    assertThat(ours.getInitializersList()).hasSameElementsAs(theirs.getInitializersList());
    assertThat(ours.getInputsList()).isEqualTo(theirs.getInputsList());
    assertThat(ours.getOutputsList()).isEqualTo(theirs.getOutputsList());
    assertThat(ours.getNodes(0).getAttributesList())
        .isEqualTo(theirs.getNodes(0).getAttributesList());
  }

  @Test
  void everyElementTypeComesBack() {
    Model model = Onnx.read(peer("lists.onnx"));
    assertThat(GraphText.print(Onnx.read(Onnx.toBytes(model)).graph()))
        .isEqualTo(GraphText.print(model.graph()));
  }

  @Test
  void everyKindOfTypeAndAttributeComesBack() {
    Model model =
        parse(
                """
                graph "all"
                input a: float32[batch,?,3]
                input b: sequence<optional<int8[*]>>
                input c: map<string,float64[]>
                y = my::Op@3(a, _, b, c) s="é" f=0.5 i=-1 is=[1,0] none=floats[] ss=["a"] \
                t=float32[1]{2.0} k=type(bool[]) @name="op" @ipu=0 @stage=1 @priority=2.0
                output y
                """)
            .withMetadata(Map.of("key", "value"));
    Model back = Onnx.read(Onnx.toBytes(model));
    assertThat(GraphText.print(back.graph())).isEqualTo(GraphText.print(model.graph()));
    assertThat(back.opsets()).isEqualTo(model.opsets());
    assertThat(back.metadata()).isEqualTo(model.metadata());
  }

  @Test
  void writesNodesInScheduleOrderAndWeightsAsInitializers() throws IOException {
    Wire.Graph graph =
        stored(
                parse(
                    """
                    variable w: float32[1] = [1]
                    state m: float32[] = [0]
                    a = Neg(w)
                    b = Abs(m) @priority=1.0
                    output a
                    output b
                    """))
            .getGraph();
    assertThat(statements(graph)).containsExactly("[b] = Abs[m]", "[a] = Neg[w]");
    assertThat(graph.getInitializersList())
        .extracting(Wire.Tensor::getName)
        .containsExactly("w", "m");
    assertThat(graph.getInputsList()).isEmpty();
  }

  @Test
  void givesEachOutputItsOwnName() throws IOException {
    Graph graph = GraphText.parse("input x: float32[1]\ny = Neg(x)\nr = Abs(y)");
    graph.addOutput("y", graph.value("r"), ValueType.unknown());
    graph.addOutput("again", graph.value("r"), ValueType.unknown());
    graph.addOutput("same", graph.value("x"), ValueType.unknown());
    assertThat(statements(stored(Model.of(graph)).getGraph()))
        .containsExactly(
            "[y_1] = Neg[x]", "[y] = Abs[y_1]", "[again] = Identity[y]", "[same] = Identity[x]");
  }

  @Test
  void subgraphsNameOuterValuesAndHideNone() throws IOException {
    Model model =
        parse(
            """
            input c: bool[]
            input x: float32[]
            y = If(c) @captures=[x] else_branch=graph {
              capture other: ?
              output other
            } then_branch=graph {
              capture other: ?
              x = Neg(other)
              output x
            }
            output y
            """);
    Wire.Node node = stored(model).getGraph().getNodes(0);
    assertThat(statements(node.getAttributes(0).getGraph()))
        .containsExactly("[other] = Identity[x]");
    assertThat(statements(node.getAttributes(1).getGraph())).containsExactly("[x_1] = Neg[x]");
  }

  @ParameterizedTest
  @CsvSource({"7, 4", "10, 5", "11, 6", "14, 7", "15, 8", "20, 9", "21, 10", "23, 11", "25, 13"})
  void picksTheLowestIrVersionForTheOpset(int opset, long irVersion) throws IOException {
    Model model = parse("opset " + opset + "\ninput x: float32[]\ny = Neg(x)\noutput y");
    assertThat(stored(model).getIrVersion()).isEqualTo(irVersion);
  }

  @Test
  void refusesWhatAFileCannotSayAndKeepsTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("m.onnx"), "old");
    Model mixed = parse("input x: ?\nopset 11\na = Softmax(x)\nopset 13\nb = Neg(a)\noutput b");
    assertThatThrownBy(() -> Onnx.write(mixed, file))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("Softmax", "opset 11", "opset 13");
    Model updating = parse("state m: float32[] = [0]\nn = Neg(m)\nupdate m = n");
    assertThatThrownBy(() -> Onnx.write(updating, file))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("update of 'm'");
    assertThat(file).hasContent("old");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void largeWeightsAreMappedAndSurviveSavingOverTheirFile(boolean external) {
    Tensor weights = Tensor.filled(TensorType.of(DataType.FLOAT32, 300_001), 0.25);
    Graph graph = new Graph();
    graph.addConstant("first", weights);
    graph.addOutput(graph.addConstant("w", weights));
    Path file = folder.resolve("m.onnx");
    Model model = Model.of(graph);
    for (int round = 0; round < 2; round++) {
      if (external) {
        Onnx.writeWithExternalData(model, file);
      } else {
        Onnx.write(model, file);
      }
      model = Onnx.read(file);
    }
    Tensor back = model.graph().value("w").constant().orElseThrow();
    assertThat(back.bytes().isMapped()).isTrue();
    assertThat(back.contentEquals(weights)).isTrue();
    assertThat(folder.toFile().list()).hasSize(external ? 2 : 1);
    assertThat(Onnx.toBytes(model)).isEqualTo(Onnx.toBytes(Model.of(graph)));
  }

  @Test
  void aTensorFileComesBack() {
    Path file = folder.resolve("t.pb");
    Onnx.writeTensor("t", Tensor.of(new long[] {1, -2}, 2, 1), file);
    NamedDatum back = Onnx.readDatum(file, ValueType.unknown());
    assertThat(back.name()).isEqualTo("t");
    assertThat(back.datum()).hasToString("int64[2,1] {1, -2}");
  }

  /** Protobuf alone parses what was spliced together. */
  private static Wire.Model stored(Model model) throws IOException {
    return Wire.Model.parseFrom(Onnx.toBytes(model));
  }

  private static List<String> statements(Wire.Graph graph) {
    return graph.getNodesList().stream()
        .map(node -> node.getOutputsList() + " = " + node.getOpType() + node.getInputsList())
        .toList();
  }
}
