package io.benday.session.run;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Recognises a model that declares its batch size open, but has one written into a constant. */
final class FixedBatch {
  private static final int SIZES_TRIED = 12;

  private FixedBatch() {}

  /**
   * Looks among the numbers in constant shapes for a batch size that the model does take.
   *
   * @param trial throws if the model is not valid for the types
   * @return what to tell the user
   */
  static Optional<String> explain(
      Graph graph,
      Signature signature,
      Map<String, ValueType> fed,
      Consumer<Map<String, ValueType>> trial) {
    Map<String, TensorType> batched = new HashMap<>();
    fed.forEach(
        (name, type) -> {
          if (type instanceof TensorType tensor
              && tensor.shape().rank() > 0
              && signature.declaredRows(name) == Shape.UNKNOWN) {
            batched.put(name, tensor);
          }
        });
    List<Long> rows =
        batched.values().stream().map(type -> type.shape().dim(0)).distinct().toList();
    if (rows.size() != 1) {
      return Optional.empty();
    }
    for (Map.Entry<Long, Node> candidate :
        candidates(graph).entrySet().stream().limit(SIZES_TRIED).toList()) {
      long size = candidate.getKey();
      Map<String, ValueType> resized = new HashMap<>(fed);
      batched.forEach(
          (name, type) -> resized.put(name, type.withShape(type.shape().withDim(0, size))));
      if (size != rows.getFirst() && passes(trial, resized)) {
        return Optional.of(
            ("the model's batch size is declared open, but fixed at %d by a constant shape such as"
                    + " that of %s. Feed %1$d rows, or export the model again with that dimension"
                    + " dynamic and taken from the input, as x.shape[0] is")
                .formatted(size, candidate.getValue()));
      }
    }
    return Optional.empty();
  }

  private static SortedMap<Long, Node> candidates(Graph graph) {
    SortedMap<Long, Node> sizes = new TreeMap<>();
    for (Node node : graph.nodes()) {
      if ((node.is("Reshape") || node.is("Expand")) && node.hasInput(1)) {
        for (long dim :
            node.input(1).constant().map(shape -> shape.toLongArray()).orElse(new long[0])) {
          if (dim > 0) {
            sizes.putIfAbsent(dim, node);
          }
        }
      }
    }
    return sizes;
  }

  private static boolean passes(
      Consumer<Map<String, ValueType>> trial, Map<String, ValueType> types) {
    try {
      trial.accept(types);
      return true;
    } catch (InvalidModelException _) {
      return false;
    }
  }
}
