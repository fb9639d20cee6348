package io.benday.session.train;

import static java.util.Objects.requireNonNull;

import io.benday.device.State;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.pass.TrainingGoal;
import io.benday.pass.TrainingGoal.Part;
import io.benday.session.Gradients;
import io.benday.session.flow.MicroBatches;
import io.benday.session.run.Engine;
import io.benday.session.run.Program;
import io.benday.session.run.Run;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The two halves of a step, which may run in different sessions. They are the two programs of
 * gradient accumulation, and the gradients are its accumulators.
 */
final class HalfSteps {
  private static final Tensor EMPTY = Tensor.scalar(DataType.FLOAT64, 0);

  private final Engine engine;
  private final Programs programs;
  private final int accumulation;
  private final Program passes;
  private final Program update;
  private final Map<String, Value> accumulators = new LinkedHashMap<>();
  private final Value loss;
  private final Value lossWeight;

  HalfSteps(
      Engine engine,
      TrainingGraph graph,
      UpdateSettings settings,
      Programs programs,
      int accumulation) {
    this.engine = engine;
    this.programs = programs;
    this.accumulation = accumulation;
    passes =
        accumulation > 1
            ? programs.passes().onAll()
            : graph.passes(
                graph.source(settings, engine.ops()), Part.ACCUMULATE, settings, List.of(0));
    update = programs.updates().on(Map.of());
    Graph drain = engine.optimized(update);
    for (String weight : graph.variableNames()) {
      accumulators.put(
          weight, drain.value(TrainingGoal.accumulatorName(TrainingGoal.gradientName(weight))));
    }
    loss = drain.value(TrainingGoal.accumulatorName(graph.lossName()));
    lossWeight = drain.value(TrainingGoal.ACCUMULATED_WEIGHT);
  }

  Program passes() {
    return passes;
  }

  Gradients gradients(Map<String, ? extends Datum> fed, long batchNumber, Run run) {
    List<Map<String, ? extends Datum>> parts = new ArrayList<>();
    for (Map<String, ? extends Datum> part :
        new MicroBatches(passes.signature(), fed, accumulation).parts()) {
      parts.add(Labels.fitted(passes.signature(), part));
    }
    Map<String, Tensor> before = Snapshots.copy(engine, programs.passState());
    try {
      if (before.containsKey(TrainingGoal.RANDOM_RUNS)) {
        Tensor runs = Tensor.of(new long[] {batchNumber * accumulation});
        engine.writeState(Map.of(TrainingGoal.RANDOM_RUNS, runs));
      }
      engine.runAll(passes, parts, run, _ -> {}, _ -> {});
      State state = engine.readState();
      Map<String, Tensor> byWeight = new HashMap<>();
      accumulators.forEach((weight, mean) -> byWeight.put(weight, state.copyOf(mean)));
      return new Gradients(
          byWeight,
          Snapshots.copy(engine, programs.passState()),
          state.view(loss).getDouble(0),
          state.view(lossWeight).getDouble(0));
    } finally {
      before.put(lossWeight.name(), EMPTY);
      engine.writeState(before);
    }
  }

  void apply(Gradients gradients, Run run) {
    Map<String, ValueType> types = new LinkedHashMap<>();
    accumulators.forEach((weight, mean) -> types.put(weight, mean.type()));
    Snapshots.requireExactly(types, gradients.byWeight());
    Snapshots.requireExactly(Snapshots.typesOf(programs.passState()), gradients.state());
    Map<String, Tensor> means = new HashMap<>();
    accumulators.forEach(
        (weight, mean) -> means.put(mean.name(), requireNonNull(gradients.byWeight().get(weight))));
    engine.writeState(means);
    engine.run(update, Map.of(), run);
    engine.writeState(gradients.state());
  }
}
