package io.benday.transforms.recompute;

import io.benday.ir.Node;
import io.benday.ir.Value;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Chooses what a pipeline's backward stages recompute. Whatever they still read from a forward
 * stage is stashed by a later pass, once for each micro-batch in flight.
 */
final class StageRules {
  private StageRules() {}

  /**
   * Keeps a stage's inputs and the user's checkpoints. What lies between the last checkpoint and
   * the loss is needed again at once, so it is kept too.
   */
  static Predicate<Node> keepingInputs(ForwardPass forward) {
    Set<Node> tail = new HashSet<>();
    forward.loss().ifPresent(tail::add);
    for (Node node : forward.nodes().reversed()) {
      if (tail.contains(node) && !Marks.isCheckpoint(node)) {
        ForwardPass.producersOf(node).stream()
            .filter(producer -> forward.stageOf(producer) == forward.lossStage())
            .forEach(tail::add);
      }
    }
    return node -> !tail.contains(node);
  }

  /**
   * Follows each value that arrives on an IPU up to the first ones that a later stage reads. Those
   * are kept, as is what leaves for another IPU, and the rest is recomputed from them.
   */
  static Predicate<Node> keepingFirstNeeded(ForwardPass forward) {
    Set<Value> passedOn = new HashSet<>();
    Consumer<Value> reach =
        value -> {
          if (!spansStages(forward, value)) {
            passedOn.add(value);
          }
        };
    forward.graph().inputs().forEach(reach);
    Set<Node> kept = new HashSet<>();
    for (Node node : forward.nodes()) {
      if (ForwardPass.isCopy(node) || node.reads().stream().anyMatch(passedOn::contains)) {
        kept.add(node);
        node.outputs().forEach(reach);
      } else if (feedsCopy(node) || forward.stageOf(node) == forward.lossStage()) {
        kept.add(node);
      }
    }
    return node -> !kept.contains(node);
  }

  /** A copy's result belongs to the stages that read it, not to the one that sends it. */
  private static boolean spansStages(ForwardPass forward, Value value) {
    Set<Integer> stages = new HashSet<>();
    value
        .producer()
        .filter(producer -> !ForwardPass.isCopy(producer))
        .ifPresent(producer -> stages.add(forward.stageOf(producer)));
    value.uses().forEach(use -> stages.add(forward.stageOf(use.node())));
    return stages.size() > 1;
  }

  private static boolean feedsCopy(Node node) {
    return node.outputs().stream()
        .flatMap(output -> output.uses().stream())
        .anyMatch(use -> ForwardPass.isCopy(use.node()));
  }
}
