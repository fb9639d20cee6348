package io.benday.transforms.virtualgraphs;

import io.benday.internal.compiler.Placement.Site;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Places the nodes that have no IPU beside those that do. */
final class Neighbours {
  private final boolean pipelined;
  private final Map<Value, Site> firstReads = new HashMap<>();

  private Neighbours(boolean pipelined) {
    this.pipelined = pipelined;
  }

  /**
   * A node goes with the last of its inputs; failing that with its first reader; failing that with
   * the other readers of its inputs.
   */
  static void fillIn(Graph graph) {
    if (graph.nodes().stream().allMatch(Neighbours::isPlaced)) {
      return;
    }
    Neighbours filler = new Neighbours(graph.isPipelined());
    List<Node> schedule = Scheduler.quickSchedule(graph);
    schedule.stream().filter(Neighbours::isPlaced).forEach(filler::noteReads);
    for (Node node : schedule) {
      if (!isPlaced(node)) {
        filler.latestInput(node, Value.Kind.VARIABLE).ifPresent(site -> filler.place(node, site));
      }
    }
    for (Node node : schedule.reversed()) {
      if (!isPlaced(node)) {
        readers(node)
            .filter(Neighbours::isPlaced)
            .map(Site::of)
            .min(Comparator.naturalOrder())
            .ifPresent(site -> filler.place(node, site));
      }
    }
    Site first =
        schedule.stream()
            .filter(Neighbours::isPlaced)
            .map(Site::of)
            .min(Comparator.naturalOrder())
            .orElse(new Site(0, 0));
    for (Node node : schedule) {
      if (!isPlaced(node)) {
        filler.place(node, filler.latestInput(node, Value.Kind.values()).orElse(first));
      }
    }
  }

  static boolean isPlaced(Node node) {
    return node.settings().ipu().isPresent();
  }

  static Stream<Node> producers(Node node) {
    return node.reads().stream().flatMap(value -> value.producer().stream());
  }

  static Stream<Node> readers(Node node) {
    return node.outputs().stream().flatMap(value -> value.uses().stream()).map(Value.Use::node);
  }

  /** Counts placed producers, and the first readers of sources of these kinds. */
  private Optional<Site> latestInput(Node node, Value.Kind... kinds) {
    Stream<Site> sources =
        node.reads().stream()
            .filter(value -> Arrays.asList(kinds).contains(value.kind()))
            .flatMap(value -> Stream.ofNullable(firstReads.get(value)));
    return Stream.concat(producers(node).filter(Neighbours::isPlaced).map(Site::of), sources)
        .max(Comparator.naturalOrder());
  }

  private void place(Node node, Site site) {
    Settings placed = node.settings().withIpu(site.ipu());
    node.setSettings(pipelined ? placed.withStage(site.stage()) : placed);
    noteReads(node);
  }

  private void noteReads(Node node) {
    for (Value value : node.reads()) {
      if (value.producer().isEmpty() && value.kind() != Value.Kind.CONSTANT) {
        firstReads.merge(
            value, Site.of(node), (one, other) -> one.compareTo(other) <= 0 ? one : other);
      }
    }
  }
}
