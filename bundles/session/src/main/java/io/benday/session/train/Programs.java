package io.benday.session.train;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal;
import io.benday.session.flow.Flow;
import io.benday.session.run.Engine;
import io.benday.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a step runs under one optimizer, and the state that carries over to the next step.
 *
 * @param passes the forward and backward passes; without accumulation, the update too
 * @param updates from the accumulators; without accumulation they only say what state there is
 * @param passState what {@code passes} may change beside the weights, such as running statistics
 * @param state all that a run of steps depends on, but for the optimizer's settings
 */
record Programs(Passes passes, Updates updates, List<Value> passState, List<Value> state) {
  static Programs of(
      Engine engine,
      OpCatalog ops,
      TrainingGraph graph,
      UpdateSettings settings,
      Flow flow,
      Division division) {
    Passes passes = new Passes(graph, settings, ops, flow, division);
    Updates updates = new Updates(graph, settings, division.allReplicas());
    List<Value> passState = lasting(engine.general(passes.onAll()));
    Map<String, Value> all = new LinkedHashMap<>();
    Stream.of(graph.weights(), passState, lasting(engine.optimized(updates.on(Map.of()))))
        .flatMap(List::stream)
        .forEach(value -> all.putIfAbsent(value.name(), value));
    return new Programs(passes, updates, passState, List.copyOf(all.values()));
  }

  /** State that comes into use starts afresh, whatever an earlier optimizer left under its name. */
  Map<String, Tensor> firstDataBeyond(Programs earlier) {
    Map<String, Tensor> data = new LinkedHashMap<>();
    state.forEach(value -> data.put(value.name(), value.initializer().orElseThrow()));
    earlier.state.forEach(value -> data.remove(value.name()));
    return data;
  }

  /** Settings are the optimizer's own, and accumulators are empty between steps. */
  private static List<Value> lasting(Graph graph) {
    return graph.sources(Value.Kind.STATE).stream()
        .filter(value -> !value.name().startsWith(TrainingGoal.hyperParameterName("")))
        .filter(value -> !value.name().startsWith(TrainingGoal.accumulatorName("")))
        .toList();
  }
}
