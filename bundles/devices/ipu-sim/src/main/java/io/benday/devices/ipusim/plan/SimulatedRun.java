package io.benday.devices.ipusim.plan;

import io.benday.device.RunContext;
import io.benday.devices.ipusim.lowering.Form;
import io.benday.devices.ipusim.lowering.HostMemory;
import io.benday.devices.ipusim.lowering.Lowered;
import io.benday.error.BendayException;
import io.benday.error.RunFailedException;
import io.benday.internal.compiler.PipelineCycles;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tile.Engine;
import io.benday.tile.Trace;
import io.benday.tile.lowering.TileKernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** One run of a plan's cycles on one engine. A plan without a pipeline has a single stage. */
final class SimulatedRun {
  private final Lowered lowered;
  private final Engine engine;
  private final RunContext context;
  private final Trace trace = new Trace();
  private final List<Turn> turns = new ArrayList<>();

  /** The labels of the step that is running. */
  private List<String> running = List.of();

  /** One run of a program, which left the trace's entries {@code [from, to)}. */
  record Turn(OptionalInt stage, OptionalInt microBatch, int from, int to) {}

  SimulatedRun(Lowered lowered, Engine engine, RunContext context) {
    this.lowered = lowered;
    this.engine = engine;
    this.context = context;
  }

  Trace trace() {
    return trace;
  }

  List<Turn> turns() {
    return turns;
  }

  /** Runs the micro-batches, and says whenever it turns to one. */
  void run(List<List<Datum>> microBatches, IntConsumer turnTo, Consumer<List<Datum>> results) {
    int stages = lowered.stages().size();
    PipelineCycles cycles = new PipelineCycles(stages, microBatches.size());
    Map<Integer, Map<Value, Datum>> gathered = new HashMap<>();
    for (int cycle = 0; cycle < cycles.count(); cycle++) {
      for (int stage = 0; stage < stages; stage++) {
        if (cycles.microBatch(cycle, stage).isPresent()) {
          int microBatch = cycles.microBatch(cycle, stage).getAsInt();
          context.checkCancelled();
          turnTo.accept(microBatch);
          Map<Value, Datum> outputs = gathered.computeIfAbsent(microBatch, _ -> new HashMap<>());
          runStage(stage, microBatch, microBatches.get(microBatch), outputs);
          if (stage == stages - 1) {
            gathered.remove(microBatch);
            results.accept(inOrder(outputs));
          }
        }
      }
      trace.synchronise(lowered.executable().target());
      if (stages > 1 && cycle + 1 < cycles.count()) {
        runProgram(stages, OptionalInt.empty(), new HostMemory(lowered.ops(), context));
      }
    }
  }

  private List<Datum> inOrder(Map<Value, Datum> outputs) {
    return lowered.graph().outputs().stream()
        .map(output -> Objects.requireNonNull(outputs.get(output.value())).copy())
        .toList();
  }

  /** The session's state is the one that counts, so the tiles get it afresh, at no cost. */
  private void runStage(int number, int microBatch, List<Datum> inputs, Map<Value, Datum> outputs) {
    Lowered.Stage stage = lowered.stages().get(number);
    HostMemory memory = new HostMemory(lowered.ops(), context);
    List<Value> fed = lowered.graph().inputs();
    for (int index = 0; index < fed.size(); index++) {
      memory.put(fed.get(index), inputs.get(index));
    }
    stage.state().forEach(each -> engine.write(each.tensor(), context.state().view(each.value())));
    stage.counters().forEach(each -> engine.write(each, Tensor.scalar(DataType.INT32, microBatch)));
    runProgram(number, OptionalInt.of(microBatch), memory);
    stage.outputs().forEach(output -> outputs.put(output, memory.get(output).copy()));
    applyUpdates(stage, memory);
  }

  private void runProgram(int number, OptionalInt microBatch, HostMemory memory) {
    int from = trace.entries().size();
    Consumer<List<String>> watcher =
        labels -> {
          running = List.of();
          context.checkCancelled();
          running = labels;
        };
    try {
      engine.run(number, lowered.host().over(memory, watcher), trace);
    } catch (Throwable thrown) {
      Optional<Node> node = lowered.labels().nodeOf(running);
      if (node.map(lowered.forms()::get).orElse(null) instanceof Form.ByKernel(TileKernel kernel)) {
        Blame blame = new Blame(lowered.ops().registry(), "kernel", kernel);
        // The engine has put the node's name on a typed error, and reports a vertex's crash as one.
        throw switch (thrown) {
          case RunFailedException crash ->
              blame.fault(null, "failed at " + crash.getMessage(), crash);
          case BendayException typed -> blame.errorFor(null, typed);
          default -> blame.errorFor(node.orElseThrow(), thrown);
        };
      }
      throw thrown;
    }
    OptionalInt stage = microBatch.isPresent() ? OptionalInt.of(number) : OptionalInt.empty();
    turns.add(new Turn(stage, microBatch, from, trace.entries().size()));
  }

  /** All that can fail comes before the first write. */
  private void applyUpdates(Lowered.Stage stage, HostMemory memory) {
    Map<Value, Tensor> next = new HashMap<>();
    stage.updated().forEach(place -> next.put(place.value(), engine.read(place.tensor())));
    for (Graph.Update update : stage.updatesOnHost()) {
      Datum datum = memory.get(update.value());
      if (!(datum instanceof Tensor tensor) || !tensor.type().equals(update.target().type())) {
        throw new RunFailedException(
            update.target() + " cannot be updated with data of type " + datum.type());
      }
      next.put(update.target(), tensor.copy());
    }
    context.checkCancelled();
    next.forEach(
        (target, data) -> context.state().writable(target).copyFrom(0, data, 0, data.size()));
  }
}
