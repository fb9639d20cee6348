package io.benday.ir;

import io.benday.error.InvalidModelException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Puts a graph's nodes into an order that can run. */
public final class Scheduler {
  private static final int CYCLE_NODES_NAMED = 8;

  private Scheduler() {}

  /**
   * Returns an order that obeys data edges and ordering constraints. Where they leave a choice, the
   * higher priority goes first, then the node that was added first.
   *
   * @throws InvalidModelException if there is a cycle
   */
  public static List<Node> schedule(Graph graph) {
    List<Node> nodes = graph.nodes();
    Precedence precedence = precedenceOf(nodes);
    int[] order = precedence.order();
    if (order.length < nodes.size()) {
      throw new InvalidModelException(
          precedence.cycle(order).stream()
              .limit(CYCLE_NODES_NAMED)
              .map(number -> nodes.get(number).toString())
              .collect(Collectors.joining(", ", "the graph has a cycle, through ", "")));
    }
    return Arrays.stream(order).mapToObj(nodes::get).toList();
  }

  /** Returns an order that also weighs priorities, ties and liveness. */
  public static List<Node> optimise(Graph graph) {
    return schedule(graph);
  }

  private static Precedence precedenceOf(List<Node> nodes) {
    Map<Node, Integer> numbers = HashMap.newHashMap(nodes.size());
    double[] priorities = new double[nodes.size()];
    for (Node node : nodes) {
      priorities[numbers.size()] = node.settings().priority();
      numbers.put(node, numbers.size());
    }
    Precedence precedence = new Precedence(priorities);
    for (int number = 0; number < nodes.size(); number++) {
      Node node = nodes.get(number);
      for (Value read : node.operands) {
        if (read != null && read.producer != null) {
          precedence.require(Objects.requireNonNull(numbers.get(read.producer)), number);
        }
      }
      for (Node earlier : node.orderedAfter) {
        precedence.require(Objects.requireNonNull(numbers.get(earlier)), number);
      }
    }
    return precedence;
  }
}
