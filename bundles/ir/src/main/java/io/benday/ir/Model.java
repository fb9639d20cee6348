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
 *
 * <p>The {@code with} methods give a changed copy. Copies share the {@link #graph}, which is
 * mutable.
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

  /**
   * Returns the graph itself, not a copy. Give an edited one to {@link #withGraph}, or a model
   * {@linkplain #hasFunctions with functions} may be read again without the edits.
   */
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
   * Returns the model in which provided ops, not the local functions of their names, are called. A
   * session does this for the ops that are installed.
   */
  public Model preferringOps(Predicate<OpId> isProvided) {
    return functions == null
        ? this
        : functions.keepingCalls(isProvided).map(read -> withGraph(read.graph)).orElse(this);
  }

  /**
   * Notes that the graph came from a file with local functions. Only a file's reader needs this.
   */
  public Model withFunctions(Functions newFunctions) {
    return new Model(graph, opsets, metadata, newFunctions);
  }

  /**
   * Returns the model with another graph, which is not copied. The opsets and the metadata stay.
   */
  public Model withGraph(Graph newGraph) {
    // The file does not hold the new graph, so it is never read again.
    Functions settled = functions == null ? null : _ -> Optional.empty();
    return new Model(Objects.requireNonNull(newGraph), opsets, metadata, settled);
  }

  /** Replaces the version imported for each domain. Nodes are not converted, and keep their own. */
  public Model withOpsets(Map<String, Integer> newOpsets) {
    return new Model(graph, newOpsets, metadata, functions);
  }

  /** Replaces all of the file's free-form properties by a copy of these. */
  public Model withMetadata(Map<String, String> newMetadata) {
    return new Model(graph, opsets, newMetadata, functions);
  }
}
