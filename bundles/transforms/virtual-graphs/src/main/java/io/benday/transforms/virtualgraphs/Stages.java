package io.benday.transforms.virtualgraphs;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Placement;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** Numbers the stages of a forward graph. Each stage is on one IPU; an IPU may have several. */
final class Stages {
  private Stages() {}

  /** Gives every placed node both a stage and an IPU, and checks that the stages have no gap. */
  static void number(Graph graph) {
    if (graph.nodes().stream().allMatch(node -> node.settings().stage().isEmpty())) {
      graph.nodes().forEach(Stages::takeStageFromIpu);
    }
    NavigableMap<Integer, Integer> ipus = ipusByStage(graph);
    Map<Node, Integer> reached = new HashMap<>();
    for (Node node : Scheduler.quickSchedule(graph)) {
      Settings settings = node.settings();
      int earliest =
          Neighbours.producers(node).mapToInt(p -> reached.getOrDefault(p, 0)).max().orElse(0);
      if (settings.stage().isPresent()) {
        int stage = settings.stage().getAsInt();
        node.setSettings(settings.withIpu(ipus.getOrDefault(stage, stage)));
      } else if (settings.ipu().isPresent()) {
        node.setSettings(settings.withStage(firstStageFor(node, ipus.tailMap(earliest))));
      }
      reached.put(node, node.settings().stage().orElse(earliest));
    }
    requireNoGap(graph);
  }

  static void takeStageFromIpu(Node node) {
    node.settings().ipu().ifPresent(ipu -> node.setSettings(node.settings().withStage(ipu)));
  }

  /** Joins neighbouring stages on one IPU, and closes up over those that rewrites have emptied. */
  static void merge(Graph graph) {
    Map<Integer, Integer> renumbered = new HashMap<>();
    int stage = -1;
    int lastIpu = -1;
    for (Map.Entry<Integer, Integer> entry : ipusByStage(graph).entrySet()) {
      if (entry.getValue() != lastIpu) {
        lastIpu = entry.getValue();
        stage++;
      }
      renumbered.put(entry.getKey(), stage);
    }
    for (Node node : graph.nodes()) {
      node.setSettings(
          node.settings().withStage(renumbered.getOrDefault(Placement.Site.of(node).stage(), 0)));
    }
  }

  /** Returns the IPU of each stage that has a node with both. */
  static NavigableMap<Integer, Integer> ipusByStage(Graph graph) {
    NavigableMap<Integer, Integer> ipus = new TreeMap<>();
    Map<Integer, Node> witnesses = new HashMap<>();
    for (Node node : graph.nodes()) {
      if (node.settings().stage().isPresent() && node.settings().ipu().isPresent()) {
        Placement.Site site = Placement.Site.of(node);
        Node witness = witnesses.computeIfAbsent(site.stage(), _ -> node);
        int ipu = ipus.computeIfAbsent(site.stage(), _ -> site.ipu());
        if (ipu != site.ipu()) {
          throw new InvalidInputException(
              ("%s and %s are both in pipeline stage %d, but on IPUs %d and %d; a stage runs on one"
                      + " IPU, so move one of them or give it another stage")
                  .formatted(witness, node, site.stage(), ipu, site.ipu()));
        }
      }
    }
    return ipus;
  }

  private static int firstStageFor(Node node, SortedMap<Integer, Integer> candidates) {
    int ipu = Placement.Site.of(node).ipu();
    return candidates.entrySet().stream()
        .filter(entry -> entry.getValue() == ipu)
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    ("%s has no pipeline stage, and no stage on its IPU %d comes after its inputs;"
                            + " give it one")
                        .formatted(node, ipu)));
  }

  private static void requireNoGap(Graph graph) {
    SortedMap<Integer, Node> firstNodes = new TreeMap<>();
    for (Node node : graph.nodes()) {
      node.settings().stage().ifPresent(stage -> firstNodes.putIfAbsent(stage, node));
    }
    int expected = 0;
    for (Map.Entry<Integer, Node> entry : firstNodes.entrySet()) {
      if (entry.getKey() != expected) {
        throw new InvalidInputException(
            ("%s is in pipeline stage %d, but no node is in stage %d; number the stages (or, where"
                    + " none is given, the IPUs) from 0 without gaps")
                .formatted(entry.getValue(), entry.getKey(), expected));
      }
      expected++;
    }
  }
}
