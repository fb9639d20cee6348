package io.benday.devices.reference;

import io.benday.device.MemorySample;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/** Walks a schedule, and drops each result after its last reader. */
final class ReferencePlan implements Plan {
  /** A node, what it shares, and the results that nothing needs once it has run. */
  record Step(Node node, Sharing sharing, List<Value> dead) {}

  private final OpCatalog ops;
  private final Graph graph;
  private final List<Step> steps;

  ReferencePlan(OpCatalog ops, Graph graph, List<Node> schedule) {
    this.ops = ops;
    this.graph = graph;
    this.steps = stepsOf(schedule, ops);
  }

  private static List<Step> stepsOf(List<Node> schedule, OpCatalog ops) {
    Set<Value> neededLater = new HashSet<>();
    List<Step> backwards = new ArrayList<>();
    for (Node node : schedule.reversed()) {
      List<Value> dead = new ArrayList<>();
      for (Value value : Stream.concat(node.outputs().stream(), node.reads().stream()).toList()) {
        if (value.kind() == Value.Kind.RESULT && !value.isExported() && neededLater.add(value)) {
          dead.add(value);
        }
      }
      backwards.add(new Step(node, Sharing.of(node, ops), dead));
    }
    return backwards.reversed();
  }

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    Evaluator evaluator = context.evaluator(ops);
    Memory memory = new Memory(context.state(), evaluator);
    memory.bind(graph.inputs(), inputs);
    for (Step step : steps) {
      Node node = step.node();
      context.checkCancelled();
      long start = System.nanoTime();
      memory.run(node, step.sharing());
      if (context.isProfiling()) {
        context.record(node, "plain", System.nanoTime() - start);
      }
      step.dead().forEach(memory::drop);
    }
    List<Datum> results =
        graph.outputs().stream()
            .map(output -> context.handOut(memory.read(output.value())))
            .toList();
    applyUpdates(memory, context);
    return results;
  }

  /** All that can fail comes before the first write. Copies let two states swap their data. */
  private void applyUpdates(Memory memory, RunContext context) {
    List<Runnable> writes = new ArrayList<>();
    for (Graph.Update update : graph.updates()) {
      Tensor target = context.state().writable(update.target());
      Datum next = memory.read(update.value());
      if (!(next instanceof Tensor tensor) || !tensor.type().equals(target.type())) {
        throw new RunFailedException(
            update.target() + " cannot be updated with data of type " + next.type());
      }
      Tensor copy = tensor.copy();
      writes.add(() -> target.copyFrom(0, copy, 0, copy.size()));
    }
    context.checkCancelled();
    writes.forEach(Runnable::run);
  }

  @Override
  public SortedMap<Integer, RemoteBuffer> remoteBuffers() {
    return RemoteBuffer.usedBy(graph);
  }

  @Override
  public long peakBytes() {
    return memoryOverSchedule().stream().mapToLong(MemorySample::bytes).max().orElse(0);
  }

  @Override
  public List<MemorySample> memoryOverSchedule() {
    return HeldBytes.of(steps);
  }
}
