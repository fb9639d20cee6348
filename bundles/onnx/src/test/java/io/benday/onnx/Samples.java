package io.benday.onnx;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.onnx.wire.Wire;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Models for tests, including ones that Benday's writer would never make. */
final class Samples {
  private Samples() {}

  /** Returns a file that the onnx package wrote. */
  static Path peer(String name) {
    return Path.of("src/test/resources/peer", name);
  }

  static Model parse(String text) {
    return Model.of(GraphText.parse(text));
  }

  static Wire.Model.Builder model(Wire.Graph.Builder graph) {
    return Wire.Model.newBuilder()
        .setIrVersion(8)
        .addOpsets(Wire.Opset.newBuilder().setVersion(17))
        .setGraph(graph);
  }

  static Graph read(Wire.Graph.Builder graph) {
    return Onnx.read(model(graph).build().toByteArray()).graph();
  }

  /** Takes names with commas between them. */
  static Wire.Graph.Builder graph(String inputs, String outputs, Wire.Node.Builder... nodes) {
    Wire.Graph.Builder graph = Wire.Graph.newBuilder();
    names(inputs).forEach(name -> graph.addInputs(Wire.Port.newBuilder().setName(name)));
    names(outputs).forEach(name -> graph.addOutputs(Wire.Port.newBuilder().setName(name)));
    Arrays.stream(nodes).forEach(graph::addNodes);
    return graph;
  }

  static Wire.Node.Builder node(String outputs, String type, String inputs) {
    return Wire.Node.newBuilder()
        .setOpType(type)
        .addAllInputs(names(inputs))
        .addAllOutputs(names(outputs));
  }

  static Wire.Node.Builder branch(String output, Wire.Graph.Builder yes, Wire.Graph.Builder no) {
    return node(output, "If", "c")
        .addAttributes(Wire.Attribute.newBuilder().setName("then_branch").setGraph(yes))
        .addAttributes(Wire.Attribute.newBuilder().setName("else_branch").setGraph(no));
  }

  static Wire.Tensor.Builder floats(String name, long count) {
    return Wire.Tensor.newBuilder().setName(name).setElementType(1).addDims(count);
  }

  private static List<String> names(String joined) {
    return joined.isEmpty() ? List.of() : List.of(joined.split(",", -1));
  }
}
