package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a graph's values and outputs are called in the file. In ONNX an output has the name of its
 * value, a capture has that of the outer value, and no name may hide one of an enclosing graph.
 * Names stay as they are wherever those rules allow.
 */
final class StoredNames {
  private final Graph graph;
  private final @Nullable StoredNames outer;
  private final Set<String> taken = new HashSet<>();
  private final Map<Value, String> valueNames = new HashMap<>();
  private final Map<String, String> outputNames = new HashMap<>();

  /** Takes the names of the enclosing graph, and the values in it that this one captures. */
  StoredNames(Graph graph, @Nullable StoredNames outer, List<Value> captured) {
    this.graph = graph;
    this.outer = outer;
    List<Value> captures = graph.captures();
    if (captures.size() != captured.size()) {
      throw new InvalidModelException(
          "graph '%s' has %d captures, but is given %d"
              .formatted(graph.name(), captures.size(), captured.size()));
    }
    for (int index = 0; outer != null && index < captures.size(); index++) {
      valueNames.put(captures.get(index), outer.of(captured.get(index)));
    }
    graph.inputs().forEach(this::keepName);
    graph.outputs().forEach(this::nameOutput);
    List<Value> values = new ArrayList<>(graph.sources());
    graph.nodes().forEach(node -> values.addAll(node.outputs()));
    values.forEach(this::keepName);
  }

  String of(Value value) {
    return Objects.requireNonNull(valueNames.get(value));
  }

  /** Where this differs from the name of the output's value, an Identity must join the two. */
  String of(Graph.Output output) {
    return Objects.requireNonNull(outputNames.get(output.name()));
  }

  private void nameOutput(Graph.Output output) {
    Value value = output.value();
    if (value.kind() != Value.Kind.CAPTURE && value.name().equals(output.name())) {
      keepName(value);
      outputNames.put(output.name(), of(value));
      return;
    }
    if (outer == null && taken.contains(output.name())) {
      throw new InvalidModelException(
          "an input and an output are both named '%s' but differ, which ONNX cannot store"
              .formatted(output.name()));
    }
    String name = claim(output.name());
    outputNames.put(output.name(), name);
    boolean isOutputByOwnName =
        graph.findOutput(value.name()).filter(other -> other.value().equals(value)).isPresent();
    if (value.kind() == Value.Kind.RESULT && !isOutputByOwnName) {
      valueNames.putIfAbsent(value, name);
    }
  }

  private void keepName(Value value) {
    valueNames.computeIfAbsent(value, _ -> claim(value.name()));
  }

  private String claim(String wanted) {
    String name = wanted;
    // A made-up name must not take the place of one that has yet to be claimed.
    for (int suffix = 1; !isFree(name) || (suffix > 1 && isUsedInGraph(name)); suffix++) {
      name = wanted + "_" + suffix;
    }
    taken.add(name);
    return name;
  }

  private boolean isFree(String name) {
    return !name.isEmpty() && !taken.contains(name) && (outer == null || outer.isFree(name));
  }

  private boolean isUsedInGraph(String name) {
    return graph.findValue(name).isPresent() || graph.findOutput(name).isPresent();
  }
}
