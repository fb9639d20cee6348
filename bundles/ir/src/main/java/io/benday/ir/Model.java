package io.benday.ir;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A graph with what an ONNX file says around it. A session copies the graph, and never edits it.
 */
public final class Model {
  /** The local functions of a model's file, whose bodies stand in the graph for their calls. */
  @FunctionalInterface
  @ProviderType
  public interface Functions {
    /** Reads the file again with the calls of provided ops left as nodes, if it has any. */
    Optional<Model> keepingCalls(Predicate<OpId> isProvided);
  }

  private final Graph graph;
  private final Map<String, Integer> opsets;
  private final Map<String, String> metadata;
  private final @Nullable Functions functions;

  private Model(
      Graph graph,
      Map<String, Integer> opsets,
      Map<String, String> metadata,
      @Nullable Functions functions) {
    this.functions = functions;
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
    return new Model(graph, opsets, Map.of(), null);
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

  /** Returns whether the file had local functions, so that nodes may follow their opsets. */
  public boolean hasFunctions() {
    return functions != null;
  }

  /**
   * Returns the model in which provided ops, not the local functions of their names, are called.
   */
  public Model preferringOps(Predicate<OpId> isProvided) {
    return functions == null
        ? this
        : functions.keepingCalls(isProvided).map(read -> withGraph(read.graph)).orElse(this);
  }

  public Model withFunctions(Functions newFunctions) {
    return new Model(graph, opsets, metadata, newFunctions);
  }

  public Model withGraph(Graph newGraph) {
    // The file does not hold the new graph, so it is never read again.
    Functions settled = functions == null ? null : _ -> Optional.empty();
    return new Model(Objects.requireNonNull(newGraph), opsets, metadata, settled);
  }

  public Model withOpsets(Map<String, Integer> newOpsets) {
    return new Model(graph, newOpsets, metadata, functions);
  }

  public Model withMetadata(Map<String, String> newMetadata) {
    return new Model(graph, opsets, newMetadata, functions);
  }
}
