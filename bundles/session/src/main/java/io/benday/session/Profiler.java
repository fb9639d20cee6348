package io.benday.session;

import io.benday.device.Plan;
import io.benday.device.Simulation;
import io.benday.device.Simulation.Step;
import io.benday.device.TileMemory;
import io.benday.ir.Node;
import io.benday.session.Profile.NodeTime;
import io.benday.session.run.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins what a device tells about the runs of one call into a {@link Profile}. */
final class Profiler implements Run.Recorder {
  private record Turn(Node node, OptionalInt microBatch) {}

  private final List<Plan> plans = new ArrayList<>();
  private final Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<NodeTime> measured = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<TileMemory> tiles = new ArrayList<>();
  private Simulation.@Nullable Machine machine;
  private long originNanos;
  private long cycles;
  private int firstMicroBatch;
  private int microBatches;
  private OptionalInt microBatch = OptionalInt.empty();

  private Profiler() {}

  static Profile of(Function<Run.Recorder, Outputs> call) {
    Profiler profiler = new Profiler();
    return profiler.finish(call.apply(profiler));
  }

  @Override
  public void begin(Plan plan, int count) {
    if (seen.add(plan)) {
      plans.add(plan);
    }
    firstMicroBatch += microBatches;
    microBatches = count;
    microBatch = OptionalInt.empty();
  }

  @Override
  public void turnTo(int number) {
    microBatch = inCall(number);
  }

  private OptionalInt inCall(int number) {
    return microBatches == 0 ? OptionalInt.empty() : OptionalInt.of(firstMicroBatch + number);
  }

  @Override
  public void record(Node node, String kernel, long nanos) {
    long start = System.nanoTime() - nanos;
    if (measured.isEmpty()) {
      originNanos = start;
    }
    measured.add(new NodeTime(node, kernel, microBatch, start - originNanos, nanos));
  }

  @Override
  public void record(Simulation run) {
    machine = run.machine();
    for (int tile = 0; tile < run.tiles().size(); tile++) {
      TileMemory memory = run.tiles().get(tile);
      if (tile == tiles.size()) {
        tiles.add(memory);
      } else if (memory.peak() > tiles.get(tile).peak()) {
        tiles.set(tile, memory);
      }
    }
    for (Step step : run.steps()) {
      steps.add(
          new Step(
              step.name(),
              step.node(),
              step.onHost(),
              step.ipus(),
              step.stage(),
              step.microBatch().isPresent() ? inCall(step.microBatch().getAsInt()) : microBatch,
              cycles + step.startCycle(),
              step.cost()));
    }
    cycles += run.cycles();
  }

  private Profile finish(Outputs outputs) {
    Optional<Simulation> simulation =
        Optional.ofNullable(machine).map(it -> new Simulation(it, tiles, steps));
    return new Profile(
        simulation.map(Profiler::estimated).orElse(measured),
        plans.stream().flatMap(plan -> plan.memoryOverSchedule().stream()).toList(),
        simulation,
        outputs);
  }

  private static List<NodeTime> estimated(Simulation simulation) {
    Map<Turn, List<Step>> turns = new LinkedHashMap<>();
    for (Step step : simulation.steps()) {
      step.node()
          .map(node -> new Turn(node, step.microBatch()))
          .ifPresent(turn -> turns.computeIfAbsent(turn, _ -> new ArrayList<>()).add(step));
    }
    double nanosPerCycle = 1e9 / simulation.machine().clockHertz();
    List<NodeTime> nodes = new ArrayList<>();
    turns.forEach(
        (turn, own) -> {
          String kernel = own.getFirst().onHost() ? Profile.HOST : Profile.TILES;
          long start = Math.round(nanosPerCycle * own.getFirst().startCycle());
          long nanos =
              Math.round(nanosPerCycle * own.stream().mapToLong(it -> it.cost().cycles()).sum());
          nodes.add(new NodeTime(turn.node(), kernel, turn.microBatch(), start, nanos));
        });
    return nodes;
  }
}
