package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.onnx.wire.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the values of one scope are called once functions are inlined. The model's own keep their
 * names. Those of a function get names that nothing else has, at any depth.
 */
final class Renaming {
  private final Set<String> taken;
  private final @Nullable Renaming outer;
  private final Map<String, String> names = new HashMap<>();

  /** Empty outside functions. */
  private final String prefix;

  private Renaming(Set<String> taken, @Nullable Renaming outer, String prefix) {
    this.taken = taken;
    this.outer = outer;
    this.prefix = prefix;
  }

  static Renaming ofMain(Wire.Graph main) {
    Set<String> taken = new HashSet<>();
    collect(main, taken);
    return new Renaming(taken, null, "");
  }

  /** Returns the scope of a function's body, whose inputs and outputs are the call's. */
  Renaming forCall(Wire.Function function, Wire.Node call, String label) {
    requireFit("inputs", call.getInputsCount(), function.getInputsCount());
    requireFit("outputs", call.getOutputsCount(), function.getOutputsCount());
    Renaming body = new Renaming(taken, null, label + "/");
    for (int index = 0; index < function.getInputsCount(); index++) {
      String given = index < call.getInputsCount() ? call.getInputs(index) : "";
      body.names.put(function.getInputs(index), given);
    }
    Set<String> computed = new HashSet<>();
    function.getNodesList().forEach(node -> computed.addAll(node.getOutputsList()));
    for (int index = 0; index < call.getOutputsCount(); index++) {
      if (!call.getOutputs(index).isEmpty() && computed.contains(function.getOutputs(index))) {
        body.names.putIfAbsent(function.getOutputs(index), call.getOutputs(index));
      }
    }
    for (String name : computed) {
      if (!name.isEmpty() && function.getInputsList().contains(name)) {
        throw new InvalidModelException("'" + name + "' is defined twice");
      }
      body.names.computeIfAbsent(name, body::fresh);
    }
    return body;
  }

  /** Returns the scope of a subgraph of this one. */
  Renaming within(Wire.Graph graph) {
    if (prefix.isEmpty()) {
      return this;
    }
    Renaming inner = new Renaming(taken, this, prefix);
    Scopes.definedIn(graph).forEach(name -> inner.names.put(name, fresh(name)));
    return inner;
  }

  /** Returns the empty name for an input that the call leaves out. */
  String of(String name) {
    if (prefix.isEmpty() || name.isEmpty()) {
      return name;
    }
    String known = names.get(name);
    if (known != null) {
      return known;
    }
    if (outer == null) {
      throw new InvalidModelException(
          "'" + name + "' is not defined by any of its nodes or inputs");
    }
    return outer.of(name);
  }

  /** Returns the graph with the new names everywhere but in its nodes. */
  Wire.Graph.Builder portsAndInitializers(Wire.Graph graph) {
    Wire.Graph.Builder renamed = graph.toBuilder().clearInnerValues();
    renamed.getInputsBuilderList().forEach(port -> port.setName(of(port.getName())));
    renamed.getOutputsBuilderList().forEach(port -> port.setName(of(port.getName())));
    renamed.getInitializersBuilderList().forEach(this::rename);
    renamed.getSparseInitializersBuilderList().forEach(sparse -> rename(sparse.getValuesBuilder()));
    return renamed;
  }

  private void rename(Wire.Tensor.Builder tensor) {
    tensor.setName(of(tensor.getName()));
  }

  private String fresh(String name) {
    String candidate = prefix + name;
    for (int suffix = taken.size(); !taken.add(candidate); suffix++) {
      candidate = prefix + name + "_" + suffix;
    }
    return candidate;
  }

  private static void requireFit(String what, int given, int declared) {
    if (given > declared) {
      throw new InvalidModelException(
          "it has %d %s, but is called with %d".formatted(declared, what, given));
    }
  }

  private static void collect(Wire.Graph graph, Set<String> names) {
    names.addAll(Scopes.definedIn(graph));
    for (Wire.Node node : graph.getNodesList()) {
      node.getAttributesList().stream()
          .filter(Wire.Attribute::hasGraph)
          .forEach(attribute -> collect(attribute.getGraph(), names));
    }
  }
}
