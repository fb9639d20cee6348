package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.GradientFlow;
import io.benday.op.OpCatalog;
import io.benday.op.TrainingAware;
import io.benday.tensor.Tensor;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** Decides which of a model's initializers training changes. */
public final class Weights {
  private Weights() {}

  /**
   * Makes variables of the unfrozen float initializers of rank 1 or more that reach the loss, and
   * state of the running statistics that the graph updates.
   *
   * @param frozenGlobs names in which {@code *} stands for any text, and {@code ?} for a character
   * @return the variables and the state, in the model's order
   */
  public static List<Value> choose(
      Graph graph, OpCatalog ops, Value loss, List<String> frozenGlobs) {
    List<Value> initializers =
        graph.sources().stream().filter(source -> source.initializer().isPresent()).toList();
    Set<Value> unfrozen = new HashSet<>(initializers);
    frozenGlobs.forEach(glob -> matching(glob, initializers).forEach(unfrozen::remove));
    graph.nodes().forEach(node -> keepRunningState(graph, ops, node, unfrozen));
    for (Value reached : GradientFlow.reaching(ops, loss)) {
      if (unfrozen.contains(reached) && reached.kind() != Value.Kind.STATE) {
        Tensor data = reached.initializer().orElseThrow();
        if (data.dataType().isFloating() && data.shape().rank() > 0) {
          graph.redefine(reached, Value.Kind.VARIABLE, data);
        }
      }
    }
    if (graph.sources(Value.Kind.VARIABLE).isEmpty()) {
      throw new InvalidInputException(
          "there is nothing to train: the loss depends on no unfrozen float initializer of rank 1"
              + " or more");
    }
    return initializers.stream()
        .filter(value -> value.kind() == Value.Kind.VARIABLE || value.kind() == Value.Kind.STATE)
        .toList();
  }

  private static void keepRunningState(Graph graph, OpCatalog ops, Node node, Set<Value> unfrozen) {
    if (!(ops.definition(node) instanceof TrainingAware aware)) {
      return;
    }
    for (int index = 0; index < node.inputCount(); index++) {
      if (node.hasInput(index)
          && aware.isRunningState(index)
          && unfrozen.contains(node.input(index))) {
        Value statistic = node.input(index);
        OptionalInt next = aware.nextState(node, index);
        if (next.isPresent()) {
          graph.redefine(statistic, Value.Kind.STATE, statistic.initializer().orElseThrow());
          graph.addUpdate(statistic, node.output(next.getAsInt()));
        }
      }
    }
  }

  private static List<Value> matching(String glob, List<Value> initializers) {
    String regex =
        java.util.regex.Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    List<Value> matches =
        initializers.stream().filter(value -> value.name().matches(regex)).toList();
    if (matches.isEmpty()) {
      throw new InvalidInputException(
          "'%s' matches no initializer, so it freezes nothing; names look like %s"
              .formatted(glob, initializers.stream().limit(5).map(Value::name).toList()));
    }
    return matches;
  }
}
