package io.benday.internal.compiler;

import io.benday.device.Backend;
import io.benday.device.MemorySample;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.Datum;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.function.Consumer;

/**
 * Runs a pipeline's cycles on one machine, with a plan for each stage. What a run has in flight is
 * its own, so several threads may share the plan where the stages' plans allow that.
 */
public final class PipelinedPlan implements Plan {
  private final Graph graph;
  private final List<PipelineStage> stages;
  private final List<Plan> plans;

  public PipelinedPlan(Backend backend, Graph graph, List<Node> schedule) {
    this.graph = graph;
    this.stages = PipelineStage.split(graph, schedule);
    this.plans = stages.stream().map(each -> backend.lower(each.graph(), each.schedule())).toList();
  }

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    List<Datum> results = new ArrayList<>();
    runAll(List.of(inputs), context, results::addAll);
    return results;
  }

  @Override
  public void runAll(
      List<List<Datum>> microBatches, RunContext context, Consumer<List<Datum>> results) {
    PipelineCycles cycles = new PipelineCycles(stages.size(), microBatches.size());
    InFlight flight = new InFlight(graph, microBatches);
    for (int cycle = 0; cycle < cycles.count(); cycle++) {
      context.checkCancelled();
      for (int stage = 0; stage < stages.size(); stage++) {
        OptionalInt microBatch = cycles.microBatch(cycle, stage);
        if (microBatch.isPresent()) {
          runStage(stage, microBatch.getAsInt(), flight, context);
        }
      }
      cycles.microBatch(cycle, stages.size() - 1).ifPresent(m -> results.accept(flight.finish(m)));
      flight.exchange();
    }
  }

  private void runStage(int number, int microBatch, InFlight flight, RunContext context) {
    PipelineStage stage = stages.get(number);
    List<Datum> arguments =
        stage.arguments().stream().map(value -> flight.read(value, microBatch)).toList();
    context.turnTo(microBatch);
    List<Datum> results = plans.get(number).run(arguments, context);
    for (int index = 0; index < results.size(); index++) {
      flight.write(stage.results().get(index), microBatch, results.get(index));
    }
  }

  @Override
  public SortedMap<Integer, RemoteBuffer> remoteBuffers() {
    return RemoteBuffer.usedBy(graph);
  }

  /** Stages take turns in one workspace. */
  @Override
  public long peakBytes() {
    return bytesBetweenStages() + plans.stream().mapToLong(Plan::peakBytes).max().orElse(0);
  }

  /** Gives one stage after another. */
  @Override
  public List<MemorySample> memoryOverSchedule() {
    long between = bytesBetweenStages();
    return plans.stream()
        .flatMap(plan -> plan.memoryOverSchedule().stream())
        .map(it -> new MemorySample(it.node(), between + it.bytes(), it.fullestTileBytes()))
        .toList();
  }

  /** A copy has a buffer on each of its two sides. */
  private long bytesBetweenStages() {
    long held = 0;
    for (Node node : graph.nodes()) {
      int buffers = node.is(Placement.STASH) ? 1 : node.is(Placement.IPU_COPY) ? 2 : 0;
      for (Value output : node.outputs()) {
        held += buffers == 0 ? 0 : buffers * output.tensorType().byteSize();
      }
    }
    return held;
  }
}
