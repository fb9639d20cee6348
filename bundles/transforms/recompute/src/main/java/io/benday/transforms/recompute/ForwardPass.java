package io.benday.transforms.recompute;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Scheduler;
import io.benday.op.OpCatalog;
import io.benday.op.View;
import io.benday.pass.Compilation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The forward nodes that lead to the loss, and which of them may run a second time. */
final class ForwardPass {
  private record Visit(Node node, Iterator<Node> producers) {}

  private final Graph graph;
  private final OpCatalog ops;
  private final List<Node> schedule;
  private final Optional<Node> loss;
  private final List<Node> nodes;

  ForwardPass(Compilation compilation) {
    graph = compilation.graph();
    ops = compilation.ops();
    schedule = Scheduler.quickSchedule(graph);
    String lossName = compilation.training().orElseThrow().loss();
    loss =
        graph
            .findOutput(lossName)
            .map(Graph.Output::value)
            .orElseGet(() -> graph.value(lossName))
            .producer();
    nodes = loss.map(this::leadingTo).orElse(List.of());
  }

  Graph graph() {
    return graph;
  }

  /** Returns all of the graph's nodes, of any role, in an order that can run. */
  List<Node> schedule() {
    return schedule;
  }

  /** Returns the node that computes the loss. */
  Optional<Node> loss() {
    return loss;
  }

  /** Returns the nodes that lead to the loss, each branch in one piece and just before its use. */
  List<Node> nodes() {
    return nodes;
  }

  /** Returns a node's pipeline stage. Without pipelining, the whole graph is stage 0. */
  int stageOf(Node node) {
    return graph.isPipelined() ? node.settings().stage().orElse(0) : 0;
  }

  int lossStage() {
    return loss.map(this::stageOf).orElse(0);
  }

  /** Returns the stage that holds the gradient of a forward node. */
  int backwardStageOf(Node node) {
    return 2 * lossStage() - stageOf(node);
  }

  static boolean isCopy(Node node) {
    return node.is(Placement.IPU_COPY);
  }

  boolean isView(Node node) {
    return ops.definition(node) instanceof View;
  }

  /**
   * Returns whether a second run gives the same results and does nothing else, and the user allows
   * one. Reading state is no bar: updates follow the run, and a pipeline stashes state that moves.
   */
  boolean mayRepeat(Node node) {
    return node.settings().role() == Role.FORWARD
        && !Marks.isCheckpoint(node)
        && !node.settings().excludedPatterns().contains(Recompute.NAME)
        && !loss.equals(Optional.of(node))
        && isPure(node);
  }

  private boolean isPure(Node node) {
    return ops.isPure(node)
        && node.attributes().asMap().values().stream()
            .allMatch(
                attribute ->
                    !(attribute instanceof Attribute.OfGraph(Graph body))
                        || body.nodes().stream().allMatch(this::isPure));
  }

  /** A depth-first walk that takes the longest way first, so that short side branches come late. */
  private List<Node> leadingTo(Node last) {
    Map<Node, Integer> depths = HashMap.newHashMap(schedule.size());
    Comparator<Node> deepestFirst = Comparator.comparingInt(node -> -depths.getOrDefault(node, 0));
    for (Node node : schedule) {
      int depth = 0;
      for (Node producer : producersOf(node)) {
        depth = Math.max(depth, depths.getOrDefault(producer, 0) + 1);
      }
      depths.put(node, depth);
    }
    List<Node> order = new ArrayList<>();
    Set<Node> seen = new HashSet<>();
    Deque<Visit> path = new ArrayDeque<>();
    path.push(new Visit(last, List.of(last).iterator()));
    while (path.size() > 1 || path.element().producers.hasNext()) {
      if (!path.element().producers.hasNext()) {
        order.add(path.pop().node);
        continue;
      }
      Node next = path.element().producers.next();
      if (seen.add(next)) {
        List<Node> producers = producersOf(next);
        producers.sort(deepestFirst);
        path.push(new Visit(next, producers.iterator()));
      }
    }
    return order;
  }

  static List<Node> producersOf(Node node) {
    List<Node> producers = new ArrayList<>();
    node.reads().forEach(read -> read.producer().ifPresent(producers::add));
    return producers;
  }
}
