package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.GradientFlow;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.tensor.Tensor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides which of a model's initializers training changes. */
public final class Weights {
  /**
   * What the user says about initializers, in globs.
   *
   * @param trained if there are any, all other initializers are frozen
   */
  public record Choice(List<String> trained, List<String> frozen) {}

  private Weights() {}

  /**
   * Makes variables of the unfrozen float initializers of rank 1 or more that reach the loss, and
   * state of the running statistics that the graph updates.
   *
   * @return the variables and the state, in the model's order
   */
  static List<Value> choose(Graph graph, OpCatalog ops, Value loss, Choice choice) {
    List<Value> initializers =
        graph.sources().stream().filter(source -> source.initializer().isPresent()).toList();
    Set<Value> unfrozen = unfrozen(graph, initializers.stream().map(Value::name).toList(), choice);
    RunningStatistics.keep(graph, ops, unfrozen);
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

  private static Set<Value> unfrozen(Graph graph, List<String> names, Choice choice) {
    Set<Value> unfrozen = new HashSet<>();
    List<String> trained =
        choice.trained.isEmpty()
            ? names
            : Globs.matching(choice.trained, names, "initializer, so it trains nothing");
    trained.forEach(name -> unfrozen.add(graph.value(name)));
    Globs.matching(choice.frozen, names, "initializer, so it freezes nothing")
        .forEach(name -> unfrozen.remove(graph.value(name)));
    return unfrozen;
  }
}
