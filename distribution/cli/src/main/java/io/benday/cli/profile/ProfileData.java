package io.benday.cli.profile;

import io.benday.cli.profile.Hotspots.Spot;
import io.benday.cli.profile.Timeline.Span;
import io.benday.cli.profile.Timeline.Stretch;
import io.benday.cli.profile.Timeline.Subject;
import io.benday.cli.terminal.Json;
import io.benday.device.Cost;
import io.benday.device.MemorySample;
import io.benday.device.Simulation;
import io.benday.device.TileMemory;
import io.benday.ir.Role;
import io.benday.session.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;

/** All that the profile page's scripts draw. Time is in the timeline's ticks, and -1 is none. */
final class ProfileData {
  /** What a step has in common with its repeats for other micro-batches. */
  private record Kind(Subject subject, String name, OptionalInt stage, Cost cost) {}

  private final Timeline timeline;
  private final Map<Subject, Integer> nodeNumbers = new HashMap<>();
  private final Map<Kind, Integer> kindNumbers = new LinkedHashMap<>();

  private ProfileData(ProfileSummary summary) {
    timeline = summary.timeline();
    summary.hotspots().byNode().forEach(it -> nodeNumbers.put(it.subject(), nodeNumbers.size()));
  }

  static Json of(ProfileSummary summary, List<MemorySample> memory) {
    ProfileData data = new ProfileData(summary);
    Timeline timeline = summary.timeline();
    List<Json> lanes = timeline.lanes().stream().map(data::lane).toList();
    List<Json> stages = new ArrayList<>();
    timeline.stages().forEach((number, blocks) -> stages.add(stage(number, blocks)));
    return new Json()
        .with("summary", summary.toJson())
        .with("ticksPerSecond", timeline.ticksPerSecond())
        .with("end", timeline.end())
        .with("ops", summary.hotspots().byKernel().stream().map(ProfileData::spot).toList())
        .with("nodes", summary.hotspots().byNode().stream().map(ProfileData::spot).toList())
        .with("kinds", data.kindNumbers.keySet().stream().map(data::kind).toList())
        .with("lanes", lanes)
        .with("stages", stages)
        .with("memory", memory.stream().map(ProfileData::sample).toList())
        .with("tiles", timeline.simulation().map(ProfileData::tiles).orElse(null));
  }

  private Json lane(List<Span> spans) {
    List<List<Number>> steps = new ArrayList<>();
    for (Span span : spans) {
      Kind kind = new Kind(span.subject(), span.name(), span.stage(), span.cost());
      int number = kindNumbers.computeIfAbsent(kind, _ -> kindNumbers.size());
      steps.add(List.of(span.start(), span.end(), number, span.microBatch().orElse(-1)));
    }
    return new Json()
        .with("steps", steps)
        .with("nodes", rows(timeline.nodesOf(spans), span -> numberOf(span.subject())));
  }

  private static Json stage(int number, List<Stretch> blocks) {
    return new Json()
        .with("number", number)
        .with(
            "ipus",
            blocks.stream()
                .map(block -> block.first().lanes())
                .filter(lanes -> lanes.size() == 1)
                .map(List::getFirst)
                .distinct()
                .toList())
        .with("blocks", rows(blocks, span -> span.microBatch().orElse(-1)));
  }

  private static List<List<Number>> rows(List<Stretch> stretches, Function<Span, Integer> of) {
    return stretches.stream()
        .map(it -> List.<Number>of(it.start(), it.end(), of.apply(it.first())))
        .toList();
  }

  private int numberOf(Subject subject) {
    return Objects.requireNonNull(nodeNumbers.get(subject));
  }

  private Json kind(Kind kind) {
    return cost(kind.cost())
        .with("name", kind.name())
        .with("node", numberOf(kind.subject()))
        .with("stage", kind.stage().orElse(-1))
        .with("linkBytes", kind.cost().linkBytes())
        .with("busy", kind.cost().busyTileCycles())
        .with("vertices", kind.cost().vertices());
  }

  private static Json spot(Spot spot) {
    Subject subject = spot.subject();
    return cost(spot.cost())
        .with("name", subject.name())
        .with("output", subject.output())
        .with("op", subject.op())
        .with("kernel", subject.kernel())
        .with("role", subject.role().map(ProfileData::nameOf).orElse(null))
        .with("count", spot.nodes());
  }

  private static Json cost(Cost cost) {
    return new Json()
        .with("phases", List.of(cost.syncCycles(), cost.exchangeCycles(), cost.computeCycles()))
        .with("exchangeBytes", cost.exchangeBytes())
        .with("hostBytes", cost.hostBytes());
  }

  private static Json sample(MemorySample sample) {
    return new Json()
        .with("name", Profile.nameOf(sample.node()))
        .with("op", sample.node().op().qualifiedName())
        .with("role", nameOf(sample.node().settings().role()))
        .with("bytes", sample.bytes())
        .with("fullestTile", sample.fullestTileBytes().orElse(-1));
  }

  private static String nameOf(Role role) {
    return role.name().toLowerCase(Locale.ROOT);
  }

  private static List<List<Long>> tiles(Simulation simulation) {
    List<List<Long>> tiles = new ArrayList<>();
    for (TileMemory tile : simulation.tiles()) {
      tiles.add(List.of(tile.code(), tile.alwaysLive(), tile.temporary()));
    }
    return tiles;
  }
}
