package io.benday.session.compile;

import io.benday.device.InputLayout;
import io.benday.device.MemorySample;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.Datum;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A device's plan, whose results are checked against the graph before the session sees them. */
final class GuardedPlan implements Plan {
  private final Plan plan;
  private final Blame blame;
  private final List<String> names;
  private final List<ValueType> types;

  GuardedPlan(Plan plan, Graph graph, Blame blame) {
    this.plan = plan;
    this.blame = blame;
    this.names = graph.outputs().stream().map(Graph.Output::name).toList();
    this.types = graph.outputs().stream().map(output -> output.value().type()).toList();
  }

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    try {
      return checked(plan.run(inputs, context));
    } catch (Throwable thrown) {
      throw blame.errorFor(null, thrown);
    }
  }

  @Override
  public void runAll(
      List<List<Datum>> microBatches, RunContext context, Consumer<List<Datum>> results) {
    AtomicInteger handedOn = new AtomicInteger();
    Consumer<List<Datum>> checking =
        data -> {
          handedOn.incrementAndGet();
          results.accept(checked(data));
        };
    blame.run(null, () -> plan.runAll(microBatches, context, checking));
    if (handedOn.get() != microBatches.size()) {
      String deed =
          "gave results for " + handedOn + " of " + microBatches.size() + " micro-batches";
      throw blame.fault(null, deed, null);
    }
  }

  private List<Datum> checked(List<Datum> data) {
    if (Blame.answer(data).size() != types.size()) {
      throw blame.fault(null, "gave " + data.size() + " results for the outputs " + names, null);
    }
    for (int index = 0; index < types.size(); index++) {
      ValueType given = Blame.answer(data.get(index)).type();
      if (!given.isCompatibleWith(types.get(index))) {
        throw blame.fault(
            null,
            "gave %s for output '%s', which is %s"
                .formatted(given, names.get(index), types.get(index)),
            null);
      }
    }
    return data;
  }

  @Override
  public long peakBytes() {
    return blame.call(null, plan::peakBytes);
  }

  @Override
  public List<MemorySample> memoryOverSchedule() {
    return blame.call(null, () -> List.copyOf(plan.memoryOverSchedule()));
  }

  @Override
  public boolean runsOnHost(Node node) {
    return blame.call(null, () -> plan.runsOnHost(node));
  }

  @Override
  public Optional<Map<String, InputLayout>> inputLayouts() {
    return blame.call(null, plan::inputLayouts);
  }

  @Override
  public SortedMap<Integer, RemoteBuffer> remoteBuffers() {
    return blame.call(null, plan::remoteBuffers);
  }
}
