package io.benday.cli.profile;

import io.benday.cli.profile.Timeline.Span;
import io.benday.cli.profile.Timeline.Subject;
import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import io.benday.device.Cost;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a call's time goes: by op type and kernel, and by node. */
final class Hotspots {
  private static final int SLOWEST_SHOWN = 15;

  /** The work of one node in all its runs, or of all nodes with the same op and kernel. */
  record Spot(Subject subject, int nodes, Cost cost) {}

  private final Timeline timeline;
  private final List<Spot> byNode;
  private final List<Spot> byKernel;
  private final long total;

  Hotspots(Timeline timeline) {
    this.timeline = timeline;
    Map<Subject, Cost> nodes = new LinkedHashMap<>();
    for (Span span : timeline.spans()) {
      nodes.merge(span.subject(), span.cost(), Cost::plus);
    }
    byNode =
        slowestFirst(nodes.entrySet().stream().map(it -> new Spot(it.getKey(), 1, it.getValue())));
    Map<List<String>, Spot> kernels = new LinkedHashMap<>();
    for (Spot node : byNode) {
      kernels.merge(
          List.of(node.subject().op(), node.subject().kernel()),
          node,
          (sum, next) -> new Spot(sum.subject(), sum.nodes() + 1, sum.cost().plus(next.cost())));
    }
    byKernel = slowestFirst(kernels.values().stream());
    total = Math.max(1, byKernel.stream().mapToLong(spot -> spot.cost().cycles()).sum());
  }

  private static List<Spot> slowestFirst(Stream<Spot> spots) {
    return spots.sorted(Comparator.comparingLong(spot -> -spot.cost().cycles())).toList();
  }

  List<Spot> byNode() {
    return byNode;
  }

  List<Spot> byKernel() {
    return byKernel;
  }

  /** Returns how many nodes ran on a kernel. */
  int nodesOn(String kernel) {
    return byKernel.stream()
        .filter(spot -> spot.subject().kernel().equals(kernel))
        .mapToInt(Spot::nodes)
        .sum();
  }

  Json addTo(Json document) {
    return document
        .with("kernels", byKernel.stream().map(it -> json(it).with("nodes", it.nodes())).toList())
        .with(
            "slowest",
            byNode.stream()
                .limit(SLOWEST_SHOWN)
                .map(it -> json(it).with("name", it.subject().name()))
                .toList());
  }

  private Json json(Spot spot) {
    Json json =
        new Json()
            .with("op", spot.subject().op())
            .with("kernel", spot.subject().kernel())
            .with("ms", Units.millis(timeline.nanos(spot.cost().cycles())));
    return timeline.isEstimated() ? json.with("cycles", spot.cost().cycles()) : json;
  }

  /** Lists the op types that take longest. */
  Columns kernels(int most) {
    return list(
        byKernel,
        most,
        spot -> spot.subject().role().isPresent() ? Units.count(spot.nodes(), "node") : "");
  }

  @Override
  public String toString() {
    return "%stime by op and kernel:\n%s\nslowest nodes:\n%s"
        .formatted(
            timeline.isEstimated() ? "estimated " : "",
            kernels(byKernel.size()),
            list(byNode, SLOWEST_SHOWN, spot -> Units.printable(spot.subject().name())));
  }

  private Columns list(List<Spot> spots, int most, Function<Spot, String> detail) {
    Columns columns = new Columns("  ").alignRight(0, 1);
    for (Spot spot : spots.subList(0, Math.min(most, spots.size()))) {
      columns.row(
          Units.duration(timeline.nanos(spot.cost().cycles())),
          Units.percent(spot.cost().cycles(), total),
          spot.subject().op(),
          spot.subject().kernel(),
          detail.apply(spot));
    }
    return columns;
  }
}
