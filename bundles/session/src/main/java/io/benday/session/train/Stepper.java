package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Replicas;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal;
import io.benday.session.Gradients;
import io.benday.session.compile.Compiled;
import io.benday.session.flow.Flow;
import io.benday.session.flow.Gathering;
import io.benday.session.flow.MicroBatches;
import io.benday.session.run.Engine;
import io.benday.session.run.Engine.Results;
import io.benday.session.run.Program;
import io.benday.session.run.Run;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Feeds a step's batches and micro-batches to its programs, all or nothing. For one thread. */
public final class Stepper {
  private static final String STEP_COUNT = "StepCount___";

  private final Engine engine;
  private final TrainingGraph graph;
  private final List<String> outputs;
  private final Flow flow;
  private final Division division;
  private UpdateSettings settings;
  private Programs programs;
  private @Nullable HalfSteps halves;
  private long stepCount;

  public Stepper(
      Engine engine,
      OpCatalog ops,
      TrainingGraph graph,
      UpdateSettings settings,
      Flow flow,
      Division division) {
    this.engine = engine;
    this.graph = graph;
    this.outputs = graph.stepOutputs();
    this.flow = flow;
    this.division = division;
    this.settings = settings;
    this.programs = Programs.of(engine, ops, graph, settings, flow, division);
  }

  /** Returns the program that is fed, where all replicas have rows. */
  public Program passes() {
    return programs.passes().onAll();
  }

  /** Returns what follows the micro-batches, with accumulation, for weights on these IPUs. */
  public Program update(Map<String, Integer> variableIpus) {
    return programs.updates().on(variableIpus);
  }

  public long stepCount() {
    return stepCount;
  }

  public void use(UpdateSettings next) {
    if (!settings.servesAlso(next)) {
      if (passes().substitute().isPresent()) {
        throw new InvalidInputException(
            "this optimizer needs another graph than the IR that the session was made from; change"
                + " only the values of its settings, or prepare an IR for it");
      }
      Programs recompiled = Programs.of(engine, engine.ops(), graph, next, flow, division);
      programs.passes().all().forEach(engine::forget);
      programs.updates().all().forEach(engine::forget);
      engine.writeState(recompiled.firstDataBeyond(programs));
      programs = recompiled;
      if (halves != null) {
        engine.forget(halves.passes());
        halves = null;
      }
    }
    engine.writeState(next.asState());
    settings = next;
  }

  /**
   * Compiles for one batch of these shapes, and returns the plan of its largest micro-batch.
   * Returns the plan of a micro-batch and, with accumulation, then that of the update.
   */
  public List<Compiled> prepare(Map<String, Shape> shapes) {
    List<Compiled> plans =
        MicroBatches.shapes(passes().signature(), shapes, division.microBatches()).stream()
            .map(part -> engine.compiled(passes(), part))
            .toList();
    Compiled first = plans.getFirst();
    return !division.isWhole()
        ? List.of(first, engine.compiled(update(first.variableIpus()), Map.of()))
        : List.of(first);
  }

  /** One run undoes itself when it fails. What a step's earlier runs changed is put back here. */
  public Scored step(Map<String, ? extends Datum> fed, LongToDoubleFunction schedule, Run run) {
    Map<String, Tensor> before = new HashMap<>();
    if (flow.batchesPerStep() > 1) {
      before.putAll(Snapshots.forUndo(engine, programs.state()));
    } else if (!division.isWhole()) {
      before.putAll(Snapshots.forUndo(engine, programs.passState()));
    }
    boolean done = false;
    try {
      Gathering gathering = new Gathering(flow, outputs, division.replicas());
      List<Scored> batches = new ArrayList<>();
      List<Map<String, ? extends Datum>> inputs = flow.batches(fed);
      if (division.isWhole()) {
        runPasses(
            passes(),
            inputs,
            run,
            index -> followSchedule(schedule, index),
            results -> batches.add(whole(results, gathering)));
      } else {
        for (int index = 0; index < inputs.size(); index++) {
          followSchedule(schedule, index);
          batches.add(inParts(inputs.get(index), gathering, run));
        }
      }
      Scored step = Scored.mean(gathering.results(), batches);
      stepCount += flow.batchesPerStep();
      done = true;
      return step;
    } finally {
      if (!done) {
        for (int replica : division.allReplicas()) {
          before.put(
              Replicas.nameOn(replica, TrainingGoal.ACCUMULATED_WEIGHT),
              Tensor.scalar(DataType.FLOAT64, 0));
        }
        engine.writeState(before);
      }
    }
  }

  private void followSchedule(LongToDoubleFunction schedule, int batch) {
    if (settings.values().containsKey(TrainingGoal.SCHEDULE_FACTOR)) {
      double factor = schedule.applyAsDouble(stepCount + batch);
      engine.writeState(UpdateSettings.asState(TrainingGoal.SCHEDULE_FACTOR, factor));
    }
  }

  private Scored whole(Results results, Gathering gathering) {
    gathering.addWhole(results);
    return Scored.of(results, graph.lossName()).withoutResults();
  }

  private Scored inParts(Map<String, ? extends Datum> fed, Gathering gathering, Run run) {
    MicroBatches batch = new MicroBatches(passes().signature(), fed, division.microBatches());
    List<Results> parts = new ArrayList<>();
    List<Shift> shifts = Shift.of(batch.sizes(), division.replicas());
    for (Shift shift : shifts) {
      runPasses(
          programs.passes().on(shift.replicas()),
          batch.parts().subList(shift.from(), shift.to()),
          run,
          _ -> {},
          results -> {
            gathering.addRun(results);
            parts.add(results.only(outputs));
          });
    }
    gathering.endRuns();
    Map<String, Datum> joined = new LinkedHashMap<>();
    for (String name : outputs) {
      joined.put(name, batch.join(parts.stream().map(part -> part.get(name)).toList()));
    }
    Map<String, ? extends Datum> first =
        Labels.fitted(passes().signature(), batch.parts().getFirst());
    Program fedFirst = programs.passes().on(shifts.getFirst().replicas());
    Program update = update(engine.variableIpus(fedFirst, first, run));
    Scored mean = Scored.of(engine.run(update, Map.of(), run), graph.lossName());
    joined.put(graph.lossName(), mean.lossLike(parts.getLast(), graph.lossName()));
    gathering.addBatch(Results.of(joined));
    return mean;
  }

  private void runPasses(
      Program program,
      List<Map<String, ? extends Datum>> inputs,
      Run run,
      IntConsumer turnTo,
      Consumer<Results> results) {
    List<Map<String, ? extends Datum>> fitted = new ArrayList<>();
    inputs.forEach(each -> fitted.add(Labels.fitted(passes().signature(), each)));
    engine.runAll(program, fitted, run, turnTo, results);
  }

  public Gradients gradients(Map<String, ? extends Datum> fed, long batchNumber, Run run) {
    return halves().gradients(fed, batchNumber, run);
  }

  public void apply(Gradients gradients, LongToDoubleFunction schedule, Run run) {
    followSchedule(schedule, 0);
    halves().apply(gradients, run);
    stepCount++;
  }

  private HalfSteps halves() {
    if (flow.batchesPerStep() > 1 || division.replicas() > 1 || passes().substitute().isPresent()) {
      throw new InvalidInputException(
          "to take or apply gradients, open the session on a model and not on an IR, with one"
              + " replica and one batch per step");
    }
    if (halves == null) {
      halves = new HalfSteps(engine, graph, settings, programs, division.accumulation());
    }
    return halves;
  }

  public SequencedMap<String, Tensor> state() {
    return asCallersSee(Snapshots.copy(engine, programs.state()));
  }

  public SequencedMap<String, Tensor> stateView() {
    return asCallersSee(Snapshots.view(engine, programs.state()));
  }

  private SequencedMap<String, Tensor> asCallersSee(SequencedMap<String, Tensor> state) {
    shards().join(state);
    state.put(STEP_COUNT, stepCountAsTensor());
    return state;
  }

  public void restore(Map<String, Tensor> state) {
    Map<String, ValueType> expected = Snapshots.typesOf(programs.state());
    shards().joinTypes(expected);
    expected.put(STEP_COUNT, stepCountAsTensor().type());
    Snapshots.requireExactly(expected, state);
    Map<String, Tensor> tensors = new HashMap<>(state);
    long count = Objects.requireNonNull(tensors.remove(STEP_COUNT)).getLong(0);
    shards().split(tensors);
    engine.writeState(tensors);
    stepCount = count;
  }

  private Shards shards() {
    return new Shards(programs.state(), division.replicas());
  }

  private Tensor stepCountAsTensor() {
    return Tensor.of(new long[] {stepCount});
  }
}
