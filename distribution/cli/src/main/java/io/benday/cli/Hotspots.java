package io.benday.cli;

import io.benday.session.Profile;
import io.benday.session.Profile.NodeTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Where a call's time goes: by op type and kernel, and in the slowest nodes. */
final class Hotspots {
  private static final int RUNS = 9;
  private static final int SLOWEST_SHOWN = 15;

  /** The time of one node, or of all with the same op and kernel. */
  private record Spot(String name, String op, String kernel, int nodes, long nanos) {
    Spot plus(Spot other) {
      return new Spot(name, op, kernel, nodes + other.nodes, nanos + other.nanos);
    }

    Json toJson() {
      return new Json().with("op", op).with("kernel", kernel).with("ms", Units.millis(nanos));
    }
  }

  private final List<Spot> byKernel;
  private final List<Spot> slowest;
  private final long total;

  private Hotspots(Profile profile) {
    byKernel = grouped(profile, node -> List.of(node.op(), node.kernel()));
    List<Spot> byNode = grouped(profile, node -> List.of(node.name(), node.op(), node.kernel()));
    slowest = byNode.stream().limit(SLOWEST_SHOWN).toList();
    total = Math.max(1, profile.totalNanos());
  }

  /** Describes the median of several runs, since any one may have met a pause. */
  static Hotspots of(Supplier<Profile> run) {
    List<Profile> runs = new ArrayList<>(Stream.generate(run).limit(RUNS).toList());
    runs.sort(Comparator.comparingLong(Profile::totalNanos));
    return new Hotspots(runs.get(RUNS / 2));
  }

  private static List<Spot> grouped(Profile profile, Function<NodeTime, List<String>> key) {
    Map<List<String>, Spot> groups = new LinkedHashMap<>();
    for (NodeTime node : profile.nodes()) {
      Spot spot = new Spot(node.name(), node.op(), node.kernel(), 1, node.nanos());
      groups.merge(key.apply(node), spot, Spot::plus);
    }
    return groups.values().stream()
        .sorted(Comparator.comparingLong(Spot::nanos).reversed())
        .toList();
  }

  Json toJson() {
    return new Json()
        .with(
            "kernels", byKernel.stream().map(it -> it.toJson().with("nodes", it.nodes())).toList())
        .with("slowest", slowest.stream().map(it -> it.toJson().with("name", it.name())).toList());
  }

  @Override
  public String toString() {
    return "time by op and kernel:\n%s\nslowest nodes:\n%s"
        .formatted(
            list(byKernel, spot -> Units.count(spot.nodes(), "node")), list(slowest, Spot::name));
  }

  private Columns list(List<Spot> spots, Function<Spot, String> detail) {
    Columns columns = new Columns("  ").alignRight(0, 1);
    for (Spot spot : spots) {
      columns.row(
          Units.duration(spot.nanos()),
          Units.decimal(100.0 * spot.nanos() / total, 1) + "%",
          spot.op(),
          spot.kernel(),
          detail.apply(spot));
    }
    return columns;
  }
}
