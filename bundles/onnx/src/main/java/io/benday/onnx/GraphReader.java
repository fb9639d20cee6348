package io.benday.onnx;

import io.benday.error.BendayException;
import io.benday.error.InvalidModelException;
import io.benday.internal.compiler.InPlaceType;
import io.benday.io.Limit;
import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads one graph. Nodes are connected once all exist, so they may come in any order. */
final class GraphReader {
  private final Wire.Graph wire;
  private final ModelReader model;
  private final Set<String> definedNames;
  private final Graph graph = new Graph();

  private GraphReader(Wire.Graph wire, ModelReader model) {
    this.wire = wire;
    this.model = model;
    this.definedNames = Scopes.definedIn(wire);
  }

  static Graph readMain(Wire.Graph wire, ModelReader model) {
    if (Scopes.isDeeperThan(wire, Limit.NESTING.get())) {
      throw Nesting.tooDeep();
    }
    return new GraphReader(wire, model).read(List.of());
  }

  /** Takes the outer values that the graph's node captures. */
  private Graph read(List<Value> captured) {
    graph.setName(wire.getName());
    addInputsAndInitializers();
    for (Value outer : captured) {
      // One branch may define a name that the other takes from outside.
      graph.addCapture(unusedName(outer.name()), outer.type());
    }
    List<Node> nodes = wire.getNodesList().stream().map(this::addUnconnected).toList();
    for (int index = 0; index < nodes.size(); index++) {
      try {
        connect(nodes.get(index), wire.getNodes(index));
      } catch (BendayException e) {
        throw e.at(nodes.get(index).toString());
      }
    }
    wire.getOutputsList().forEach(this::addOutput);
    Scheduler.quickSchedule(graph); // Refuses a cycle while the error can still name the file.
    return graph;
  }

  private void addInputsAndInitializers() {
    Map<String, Tensor> initializers = readInitializers();
    for (Wire.Port input : wire.getInputsList()) {
      Tensor data = initializers.get(input.getName());
      if (data == null) {
        graph.addInput(input.getName(), typeOf(input));
      } else if (model.allowsDefaultInputs()) {
        ValueType declared = typeOf(input);
        ValueType type = declared instanceof ValueType.Unknown ? data.type() : declared;
        graph.addInput(input.getName(), type, data);
        initializers.remove(input.getName());
      }
    }
    initializers.forEach(graph::addConstant);
  }

  private Map<String, Tensor> readInitializers() {
    Map<String, Tensor> initializers = new LinkedHashMap<>();
    for (Wire.Tensor dense : wire.getInitializersList()) {
      putOnce(initializers, dense.getName(), model.tensors().read(dense));
    }
    for (Wire.SparseTensor sparse : wire.getSparseInitializersList()) {
      putOnce(initializers, sparse.getValues().getName(), model.tensors().read(sparse));
    }
    return initializers;
  }

  private Node addUnconnected(Wire.Node stored) {
    List<String> outputs = new ArrayList<>(stored.getOutputsList());
    while (!outputs.isEmpty() && outputs.getLast().isEmpty()) {
      outputs.removeLast();
    }
    // An output that is left out before one that is wanted still holds a position.
    outputs.replaceAll(name -> name.isEmpty() ? nameForLeftOut(outputs.getLast()) : name);
    OpId op = model.opOf(stored);
    Optional<InPlaceType> inPlace = InPlaceType.of(op, model.onnxOpset());
    Node node =
        graph.addNode(
            inPlace.map(InPlaceType::op).orElse(op),
            Attributes.NONE,
            Collections.nCopies(stored.getInputsCount(), null),
            outputs);
    node.setName(stored.getName());
    inPlace.ifPresent(type -> node.setSettings(node.settings().withInPlace(type.form())));
    return node;
  }

  private void connect(Node node, Wire.Node stored) {
    for (int index = 0; index < stored.getInputsCount(); index++) {
      if (!stored.getInputs(index).isEmpty()) {
        node.setInput(index, valueFor("input", stored.getInputs(index)));
      }
    }
    for (String name : Scopes.capturedBy(stored)) {
      node.addCapture(valueFor("a subgraph's input", name));
    }
    Map<String, Attribute> attributes = new HashMap<>();
    for (Wire.Attribute attribute : stored.getAttributesList()) {
      // A Constant's sparse value is dense once read.
      boolean madeDense = node.is("Constant") && attribute.hasSparseTensor();
      putOnce(attributes, madeDense ? "value" : attribute.getName(), read(attribute, node));
    }
    SettingsAttributes.apply(Attributes.of(attributes), node);
  }

  private Attribute read(Wire.Attribute attribute, Node node) {
    try {
      return AttributeCodec.read(
          attribute,
          model.tensors(),
          subgraph -> new GraphReader(subgraph, model).read(node.captures()));
    } catch (BendayException e) {
      throw e.at("attribute '" + attribute.getName() + "'");
    }
  }

  private void addOutput(Wire.Port output) {
    String name = output.getName();
    // A loop's body, for one, may give the same value twice.
    boolean repeated = graph.findOutput(name).isPresent();
    graph.addOutput(
        repeated ? graph.freshName(name) : name, valueFor("output", name), typeOf(output));
  }

  private Value valueFor(String role, String name) {
    return graph
        .findValue(name)
        .orElseThrow(
            () ->
                new InvalidModelException(
                    "%s '%s' is not defined by any node, input or initializer"
                        .formatted(role, name)));
  }

  private String nameForLeftOut(String sibling) {
    String name = unusedName(sibling + "_unused");
    definedNames.add(name);
    return name;
  }

  private String unusedName(String hint) {
    String name = hint;
    while (definedNames.contains(name) || graph.findValue(name).isPresent()) {
      name += "'";
    }
    return name;
  }

  private static ValueType typeOf(Wire.Port port) {
    try {
      return Types.read(port.getType());
    } catch (BendayException e) {
      throw e.at("'" + port.getName() + "'");
    }
  }

  private static <V> void putOnce(Map<String, V> map, String name, V value) {
    if (map.put(name, value) != null) {
      throw new InvalidModelException("'" + name + "' is defined twice");
    }
  }
}
