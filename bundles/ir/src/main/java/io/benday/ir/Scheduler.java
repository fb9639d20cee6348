package io.benday.ir;

import java.util.List;

/**
 * Puts a graph's nodes into an order that can run: one that obeys data edges and ordering
 * constraints. The stages of a {@linkplain Graph#isPipelined pipelined} graph come in rising order
 * wherever those allow it. The same graph always gets the same order, in O(n log n) time.
 */
public final class Scheduler {
  private Scheduler() {}

  /**
   * Returns a valid order quickly. Of the nodes that are ready, the higher priority goes first,
   * then the one that was added first.
   *
   * @throws io.benday.error.InvalidModelException if there is a cycle
   */
  public static List<Node> quickSchedule(Graph graph) {
    List<Node> order = graph.knownOrder;
    if (order == null) {
      Tasks tasks = new Tasks(graph);
      order = tasks.nodesIn(tasks.validOrder(tasks.tiers(tasks.ownPriorities())));
      graph.knownOrder = order;
    }
    return order;
  }

  /**
   * Returns the order that sessions run. In falling importance:
   *
   * <ol>
   *   <li>A higher priority pulls a node earlier, and with it all that it waits for.
   *   <li>{@linkplain Graph#tie Tied} nodes are close together.
   *   <li>The sum over all tensors but weights, of bytes times the number of nodes that they live
   *       through, is low. It is a local minimum, and never above that of {@link #quickSchedule}'s
   *       order unless a priority or a tie asks for it.
   * </ol>
   *
   * @throws io.benday.error.InvalidModelException if there is a cycle
   */
  public static List<Node> schedule(Graph graph) {
    Tasks tasks = new Tasks(graph);
    int[] valid = tasks.validOrder(new int[graph.nodeCount()]);
    int[] tiers = tasks.tiers(tasks.pulledPriorities(valid));
    Liveness liveness = tasks.liveness(valid);
    int[] listed = tasks.validOrder(tiers);
    int[] greedy = GreedyOrder.of(tasks.rules, liveness, tiers, valid);
    int[] order = liveness.cost(greedy) < liveness.cost(listed) ? greedy : listed;
    BlockShifts.improve(tasks.rules, liveness, tiers, order);
    return tasks.nodesIn(order);
  }
}
