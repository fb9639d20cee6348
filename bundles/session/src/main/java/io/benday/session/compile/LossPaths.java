package io.benday.session.compile;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.pass.TrainingGoal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the nodes that depend, by data, on the loss or on its gradient. */
public final class LossPaths {
  private final TrainingGoal goal;

  /** The loss's gradient is a constant that later passes fold, so its reach is kept by name. */
  private final Set<String> gradients = new HashSet<>();

  public LossPaths(TrainingGoal goal) {
    this.goal = goal;
  }

  /** Takes note of a graph that has just been differentiated. */
  public void noteGradients(Graph graph) {
    graph
        .findValue(TrainingGoal.gradientName(goal.loss()))
        .ifPresent(
            seed -> {
              for (Node node : reachedFrom(seed.uses().stream().map(Value.Use::node).toList())) {
                node.outputs().forEach(output -> gradients.add(output.name()));
              }
            });
  }

  /** Returns the loss's node, and all that is computed from the loss or from its gradient. */
  public Set<Node> in(Graph graph) {
    List<Value> losses =
        graph.outputs().stream()
            .filter(output -> Replicas.originalOf(output.name()).equals(goal.unscaledLoss()))
            .map(Graph.Output::value)
            .toList();
    return reachedFrom(
        graph.nodes().stream()
            .filter(
                node ->
                    node.outputs().stream()
                        .anyMatch(output -> losses.contains(output) || isGradient(output, node)))
            .toList());
  }

  private boolean isGradient(Value value, Node producer) {
    return producer.settings().role() == Role.BACKWARD
        && gradients.contains(Replicas.originalOf(value.name()));
  }

  private static Set<Node> reachedFrom(List<Node> first) {
    Set<Node> reached = new HashSet<>(first);
    Deque<Node> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      for (Value output : pending.remove().outputs()) {
        for (Value.Use use : output.uses()) {
          if (reached.add(use.node())) {
            pending.add(use.node());
          }
        }
      }
    }
    return reached;
  }
}
