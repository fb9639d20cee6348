package io.benday.devices.ipusim.plan;

import io.benday.device.InputLayout;
import io.benday.device.MemorySample;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.devices.ipusim.lowering.Lowered;
import io.benday.devices.ipusim.lowering.Residents;
import io.benday.ir.Node;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.Datum;
import io.benday.tile.Engine;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A plan for simulated IPUs. Each run that is in progress has an engine to itself. */
public final class TilePlan implements Plan {
  private final Lowered lowered;
  private final Reports reports;

  /** An engine whose constants are loaded. The heap may take it back, as it is easily made. */
  private final AtomicReference<@Nullable SoftReference<Engine>> idle = new AtomicReference<>();

  public TilePlan(Lowered lowered) {
    this.lowered = lowered;
    this.reports = new Reports(lowered);
  }

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    List<Datum> results = new ArrayList<>();
    simulate(List.of(inputs), context, _ -> {}, results::addAll);
    return results;
  }

  @Override
  public void runAll(
      List<List<Datum>> microBatches, RunContext context, Consumer<List<Datum>> results) {
    simulate(microBatches, context, context::turnTo, results);
  }

  /** An engine that stops halfway is not used again. */
  private void simulate(
      List<List<Datum>> microBatches,
      RunContext context,
      IntConsumer turnTo,
      Consumer<List<Datum>> results) {
    Engine engine =
        Optional.ofNullable(idle.getAndSet(null)).map(SoftReference::get).orElseGet(this::load);
    SimulatedRun run = new SimulatedRun(lowered, engine, context);
    run.run(microBatches, turnTo, results);
    idle.set(new SoftReference<>(engine));
    if (context.isProfiling()) {
      context.record(reports.of(run));
    }
  }

  private Engine load() {
    Engine engine = new Engine(lowered.executable());
    for (Residents.Resident constant : lowered.constants()) {
      engine.write(constant.tensor(), constant.value().initializer().orElseThrow());
    }
    return engine;
  }

  @Override
  public long peakBytes() {
    return reports.peakBytes();
  }

  @Override
  public List<MemorySample> memoryOverSchedule() {
    return reports.memoryOverSchedule();
  }

  @Override
  public boolean runsOnHost(Node node) {
    return reports.runsOnHost(node);
  }

  @Override
  public Optional<Map<String, InputLayout>> inputLayouts() {
    return Optional.of(lowered.inputLayouts());
  }

  @Override
  public SortedMap<Integer, RemoteBuffer> remoteBuffers() {
    return RemoteBuffer.usedBy(lowered.graph());
  }
}
