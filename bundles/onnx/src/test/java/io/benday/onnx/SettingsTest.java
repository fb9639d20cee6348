package io.benday.onnx;

import static io.benday.onnx.Samples.graph;
import static io.benday.onnx.Samples.node;
import static io.benday.onnx.Samples.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.Recomputation;
import io.benday.ir.Scheduler;
import io.benday.onnx.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PopART's node attributes and in-place types. */
class SettingsTest {
  private static Wire.Attribute.Builder named(String name) {
    return Wire.Attribute.newBuilder().setName(name);
  }

  private static Wire.Attribute.Builder forms() {
    return named("__inplace_op_names").addStrings(ByteString.copyFromUtf8("ReluInplace"));
  }

  private static Node reluWith(Wire.Attribute.Builder... attributes) {
    Wire.Node.Builder relu = node("y", "Relu", "x");
    List.of(attributes).forEach(relu::addAttributes);
    return Samples.read(graph("x", "y", relu)).nodes().getFirst();
  }

  @Test
  void readsSettingsAndKeepsOtherHints() {
    Node node =
        reluWith(
            named("__recompute_output_in_backward_pass").setIntValue(2),
            forms(),
            named("__inplace_op_priorities").addFloats(-2.5f),
            named("__exclude_patterns").addStrings(ByteString.copyFromUtf8("InPlace")),
            named("__tile_set").setIntValue(1));

    assertThat(node.settings().recomputation()).isEqualTo(Recomputation.RECOMPUTE);
    assertThat(node.settings().inPlacePreferences()).isEqualTo(Map.of("ReluInplace", -2.5));
    assertThat(node.settings().excludedPatterns()).containsExactly("InPlace");
    assertThat(node.attributes().asMap()).containsOnlyKeys("__tile_set");
  }

  @Test
  void refusesSettingsThatMeanNothing() {
    assertThatThrownBy(() -> reluWith(forms()))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("Relu node", "both or neither");
    assertThatThrownBy(
            () -> reluWith(forms(), named("__inplace_op_priorities").addFloats(1).addFloats(2)))
        .hasMessageContaining("one priority for each name");
    assertThatThrownBy(() -> reluWith(named("__recompute_output_in_backward_pass").setIntValue(3)))
        .hasMessageContaining("from 0 to 2");
    assertThatThrownBy(() -> reluWith(named("__schedule_priority").setFloatValue(Float.NaN)))
        .hasMessageContaining("NaN");
  }

  @ParameterizedTest
  @CsvSource({
    "ScaleInplace,      ai.graphcore::Scale@1,      0",
    "RemoteLoadInplace, ai.graphcore::RemoteLoad@1, 0",
    "RestoreInplace,    ai.graphcore::Restore@1,    1",
    "AddLhsInplace,     Add@17,                     0",
    "MulRhsInplace,     Mul@17,                     1",
    "ConcatInplace,     Concat@17,                  -1"
  })
  void anInPlaceTypeIsItsOpWithAMark(String type, String op, int overwritten) {
    Graph graph = Samples.read(graph("x", "y", node("y", type, "x,x").setDomain("ai.graphcore")));
    Node node = graph.nodes().getFirst();

    assertThat(node.op()).hasToString(op);
    assertThat(node.typeName()).isEqualTo(type);
    assertThat(node.settings().inPlace().orElseThrow().overwritten().orElse(-1))
        .isEqualTo(overwritten);
  }

  @Test
  void settingsMarksAndNodesWithoutOutputsSurviveAFile() {
    Model model =
        parse(
            """
            graph "stores"
            input x: float32[2]
            a = Exp(x) __outline=["k","v"] @recomputation=checkpoint @exclude=[FuseGelu,InPlace]
            b = Add(a, x) @prefer=[AddLhsInplace=20.0,AddRhsInplace=-1.0]
            c = Relu(b) @inplace=ReluInplace(0)
            () = ai.graphcore::RemoteStore@1(c) bufferid=3
            """);

    assertThat(GraphText.print(Onnx.read(Onnx.toBytes(model)).graph()))
        .isEqualTo(GraphText.print(model.graph()));
  }

  @Test
  void aPictureHasTypesRolesConstraintsAndUpdates(@TempDir Path folder) throws IOException {
    Graph graph =
        GraphText.parse(
            """
            variable w: float32[1] = [1.0]
            opset 9
            a: float32[1] = Neg(w)
            opset 21
            b: float32[1] = Abs(w) @role=update
            order b before a
            output a
            update w = b
            """);
    Path file = folder.resolve("picture.onnx");
    Onnx.writeForViewing(graph, Scheduler.quickSchedule(graph), file);
    Graph picture = Onnx.read(file).graph();

    assertThat(picture.outputs()).extracting(Graph.Output::name).contains("Updated___w");
    assertThat(picture.nodes().getFirst().attributes().getString("__role")).isEqualTo("update");
    assertThat(picture.nodes().getLast().attributes().getInts("__runs_after")).containsExactly(0);
    assertThat(Wire.Model.parseFrom(Files.readAllBytes(file)).getGraph().getInnerValuesList())
        .hasSize(2)
        .allMatch(Wire.Port::hasType);
    assertThat(graph.updates()).hasSize(1);
  }
}
