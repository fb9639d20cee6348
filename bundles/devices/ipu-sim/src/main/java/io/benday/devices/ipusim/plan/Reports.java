package io.benday.devices.ipusim.plan;

import io.benday.device.MemorySample;
import io.benday.device.Simulation;
import io.benday.devices.ipusim.lowering.Form;
import io.benday.devices.ipusim.lowering.Lowered;
import io.benday.ir.Node;
import io.benday.tile.MemoryUse;
import io.benday.tile.Target;
import io.benday.tile.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Tells what the tile graph has counted in terms of nodes, stages and micro-batches. */
final class Reports {
  private final Lowered lowered;

  Reports(Lowered lowered) {
    this.lowered = lowered;
  }

  boolean runsOnHost(Node node) {
    return lowered.forms().get(node) instanceof Form.OnHost;
  }

  /** Gives each node's fullest step. */
  List<MemorySample> memoryOverSchedule() {
    Map<Node, List<MemoryUse.Moment>> byNode = new LinkedHashMap<>();
    for (MemoryUse.Moment moment : lowered.executable().memoryUse().steps()) {
      lowered
          .labels()
          .nodeOf(moment.labels())
          .ifPresent(node -> byNode.computeIfAbsent(node, _ -> new ArrayList<>()).add(moment));
    }
    List<MemorySample> samples = new ArrayList<>();
    byNode.forEach(
        (node, moments) ->
            samples.add(
                new MemorySample(
                    node,
                    bytesDuring(moments),
                    moments.stream().mapToLong(MemoryUse.Moment::fullestTile).max())));
    return samples;
  }

  long peakBytes() {
    return bytesDuring(lowered.executable().memoryUse().steps());
  }

  private long bytesDuring(List<MemoryUse.Moment> moments) {
    return lowered.bytesInFlight()
        + moments.stream().mapToLong(MemoryUse.Moment::temporary).max().orElse(0);
  }

  Simulation of(SimulatedRun run) {
    Target target = lowered.executable().target();
    List<Simulation.Step> steps = new ArrayList<>();
    for (SimulatedRun.Turn turn : run.turns()) {
      run.trace().entries().subList(turn.from(), turn.to()).stream()
          .map(entry -> stepOf(entry, turn))
          .forEach(steps::add);
    }
    return new Simulation(
        new Simulation.Machine(
            target.name(),
            target.ipus(),
            target.tilesPerIpu(),
            target.bytesPerTile(),
            target.clockHertz()),
        lowered.executable().memoryUse().tiles(),
        steps);
  }

  private Simulation.Step stepOf(Trace.Entry entry, SimulatedRun.Turn turn) {
    Optional<Node> node = lowered.labels().nodeOf(entry.labels());
    boolean onlyItsLabelTells = node.isEmpty() && entry.name().equals("copy");
    return new Simulation.Step(
        onlyItsLabelTells && !entry.labels().isEmpty() ? entry.labels().getLast() : entry.name(),
        node,
        node.filter(this::runsOnHost).isPresent(),
        entry.ipus(),
        lowered.graph().isPipelined() ? turn.stage() : OptionalInt.empty(),
        turn.microBatch(),
        entry.startCycle(),
        entry.cost());
  }
}
