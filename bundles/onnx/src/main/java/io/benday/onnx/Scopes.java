package io.benday.onnx;

import io.benday.onnx.wire.Wire;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** ONNX subgraphs read outer values simply by name. This finds out which. */
final class Scopes {
  private Scopes() {}

  static Set<String> definedIn(Wire.Graph graph) {
    Set<String> names = new HashSet<>();
    graph.getInputsList().forEach(input -> names.add(input.getName()));
    graph.getInitializersList().forEach(tensor -> names.add(tensor.getName()));
    graph.getSparseInitializersList().forEach(sparse -> names.add(sparse.getValues().getName()));
    graph.getNodesList().forEach(node -> names.addAll(node.getOutputsList()));
    return names;
  }

  /** Returns whether subgraphs lie inside each other for more than this many levels. */
  static boolean isDeeperThan(Wire.Graph graph, long levels) {
    for (Wire.Node node : graph.getNodesList()) {
      for (Wire.Attribute attribute : node.getAttributesList()) {
        if (attribute.hasGraph()
            && (levels == 0 || isDeeperThan(attribute.getGraph(), levels - 1))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the outer names that a node's subgraphs read at any depth, by first use. */
  static Set<String> capturedBy(Wire.Node node) {
    Set<String> names = new LinkedHashSet<>();
    for (Wire.Attribute attribute : node.getAttributesList()) {
      if (attribute.hasGraph()) {
        names.addAll(freeIn(attribute.getGraph()));
      }
    }
    return names;
  }

  private static Set<String> freeIn(Wire.Graph graph) {
    Set<String> names = new LinkedHashSet<>();
    for (Wire.Node node : graph.getNodesList()) {
      names.addAll(node.getInputsList());
      names.addAll(capturedBy(node));
    }
    graph.getOutputsList().forEach(output -> names.add(output.getName()));
    names.removeAll(definedIn(graph));
    names.remove("");
    return names;
  }
}
