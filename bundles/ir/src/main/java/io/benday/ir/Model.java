package io.benday.ir;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A graph with what an ONNX file says around it. A session copies the graph, and never edits it.
 */
public final class Model {
  private final Graph graph;
  private final Map<String, Integer> opsets;
  private final Map<String, String> metadata;

  private Model(Graph graph, Map<String, Integer> opsets, Map<String, String> metadata) {
    this.graph = graph;
    this.opsets = Collections.unmodifiableMap(new TreeMap<>(opsets));
    this.metadata = Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
  }

  /** Returns a model whose opsets are those of the graph's nodes. */
  public static Model of(Graph graph) {
    Map<String, Integer> opsets = new TreeMap<>();
    for (Node node : graph.nodes()) {
      opsets.merge(node.op().domain(), node.op().version(), Math::max);
    }
    opsets.putIfAbsent(OpId.ONNX, OpId.DEFAULT_OPSET);
    return new Model(graph, opsets, Map.of());
  }

  public Graph graph() {
    return graph;
  }

  /** Returns the version imported for each domain. */
  public Map<String, Integer> opsets() {
    return opsets;
  }

  /** Returns the file's free-form properties. */
  public Map<String, String> metadata() {
    return metadata;
  }

  public Model withGraph(Graph newGraph) {
    return new Model(Objects.requireNonNull(newGraph), opsets, metadata);
  }

  public Model withOpsets(Map<String, Integer> newOpsets) {
    return new Model(graph, newOpsets, metadata);
  }

  public Model withMetadata(Map<String, String> newMetadata) {
    return new Model(graph, opsets, newMetadata);
  }
}
