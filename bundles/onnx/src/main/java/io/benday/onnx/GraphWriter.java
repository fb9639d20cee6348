package io.benday.onnx;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes one graph, with its nodes in schedule order. */
final class GraphWriter {
  private final Graph graph;
  private final StoredNames names;
  private final ModelWriter model;

  /** What the function around this graph imports in place of the model's opsets. */
  private final Map<String, Integer> localOpsets;

  private final Set<String> nodeNames = new HashSet<>();
  private final Wire.Graph.Builder wire = Wire.Graph.newBuilder();

  private GraphWriter(
      Graph graph, StoredNames names, ModelWriter model, Map<String, Integer> localOpsets) {
    this.localOpsets = localOpsets;
    this.graph = graph;
    this.names = names;
    this.model = model;
  }

  static Wire.Graph writeMain(Graph graph, ModelWriter model) {
    return new GraphWriter(graph, new StoredNames(graph, null, List.of()), model, Map.of()).write();
  }

  private Wire.Graph write() {
    if (!graph.updates().isEmpty()) {
      throw new UnsupportedModelException(
          "ONNX cannot store the update of '%s'; write the model for inference instead"
              .formatted(graph.updates().getFirst().target().name()));
    }
    wire.setName(graph.name().isEmpty() ? "graph" : graph.name());
    graph.sources().forEach(this::addSource);
    Scheduler.quickSchedule(graph).forEach(this::addNode);
    graph.outputs().forEach(this::addOutput);
    return wire.build();
  }

  private void addSource(Value source) {
    String name = names.of(source);
    if (source.kind() == Value.Kind.INPUT) {
      wire.addInputs(port(name, source.type()));
    }
    source.initializer().ifPresent(data -> wire.addInitializers(model.tensors().write(name, data)));
  }

  private void addNode(Node node) {
    boolean wrapped = model.importOpset(node, localOpsets);
    Map<String, Integer> opsets = wrapped ? localOpsetsWith(node.op()) : localOpsets;
    OpId op =
        node.settings().inPlace().isPresent() && opsets.isEmpty()
            ? model.inPlaceTypeOf(node)
            : node.op();
    Wire.Node.Builder stored =
        Wire.Node.newBuilder()
            .setOpType(op.type())
            .setDomain(ModelWriter.storedDomain(op.domain()));
    // ONNX Runtime refuses two nodes of one name, and allows any number without.
    if (nodeNames.add(node.name())) {
      stored.setName(node.name());
    }
    node.inputs().forEach(input -> stored.addInputs(input == null ? "" : names.of(input)));
    node.outputs().forEach(output -> stored.addOutputs(names.of(output)));
    for (var attribute : SettingsAttributes.toStore(node).asMap().entrySet()) {
      stored.addAttributes(
          AttributeCodec.write(
              attribute.getKey(),
              attribute.getValue(),
              model.tensors(),
              subgraph -> writeSubgraph(subgraph, node, opsets)));
    }
    wire.addNodes(wrapped ? model.wrappers().wrap(stored, opsets) : stored);
    if (model.isForViewing()) {
      node.outputs().forEach(output -> wire.addInnerValues(port(names.of(output), output.type())));
    }
  }

  private Map<String, Integer> localOpsetsWith(OpId op) {
    Map<String, Integer> opsets = new HashMap<>(localOpsets);
    opsets.put(op.domain(), op.version());
    return opsets;
  }

  private Wire.Graph writeSubgraph(Graph subgraph, Node owner, Map<String, Integer> opsets) {
    StoredNames inner = new StoredNames(subgraph, names, owner.captures());
    return new GraphWriter(subgraph, inner, model, opsets).write();
  }

  private void addOutput(Graph.Output output) {
    String name = names.of(output);
    String valueName = names.of(output.value());
    if (!name.equals(valueName)) {
      wire.addNodes(
          Wire.Node.newBuilder().setOpType("Identity").addInputs(valueName).addOutputs(name));
    }
    wire.addOutputs(port(name, typeOf(output)));
  }

  /** ONNX wants a type and a rank for each output, so what was inferred fills in for them. */
  private static ValueType typeOf(Graph.Output output) {
    ValueType inferred = output.value().type();
    return switch (output.declaredType()) {
      case ValueType.Unknown _ -> inferred;
      case TensorType declared
          when !declared.shape().isRanked() && inferred instanceof TensorType ->
          inferred;
      case ValueType declared -> declared;
    };
  }

  private static Wire.Port port(String name, ValueType type) {
    Wire.Port.Builder port = Wire.Port.newBuilder().setName(name);
    return (type instanceof ValueType.Unknown ? port : port.setType(Types.write(type))).build();
  }
}
