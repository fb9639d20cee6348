package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The questions and edits that the device's passes share. */
record Editor(Compilation compilation, OpSpecialist pass) {

  Graph graph() {
    return compilation.graph();
  }

  List<Node> schedule() {
    return Scheduler.schedule(graph());
  }

  /** Returns whether a node may be rewritten: it means what we expect, and has no fixed order. */
  boolean isFree(Node node) {
    return graph().contains(node)
        && FloatNodes.isSized(node)
        && compilation.ops().isKnownTo(pass, node)
        && node.orderedAfter().isEmpty()
        && node.orderedBefore().isEmpty();
  }

  /** Returns whether these ONNX ops are installed as we know them, so that a pass may emit them. */
  boolean hasBuiltIn(String... types) {
    return Arrays.stream(types)
        .allMatch(
            type -> compilation.ops().find(OpId.onnx(type)).filter(pass::isWrittenFor).isPresent());
  }

  boolean isFreeFloat(Node node) {
    return isFree(node) && FloatNodes.isEligible(node);
  }

  /** Returns whether one node may be fused into another. */
  boolean mayJoin(Node node, Node other) {
    return isFree(node) && node.settings().mayMergeWith(other.settings());
  }

  /** Returns the node of that ONNX type that computes a value for one reader alone. */
  Optional<Node> soleProducer(Value value, String type, Node reader) {
    return value
        .producer()
        .filter(node -> value.hasSingleUse() && node.is(type) && mayJoin(node, reader));
  }

  /** Returns the one node that reads a node's result, if it is element-wise and may be fused. */
  Optional<Node> soleElementwiseReader(Node node) {
    Value result = node.output(0);
    return result.hasSingleUse()
        ? Optional.of(result.uses().getFirst().node())
            .filter(reader -> Spellings.covers(reader) && mayJoin(reader, node))
        : Optional.empty();
  }

  Emitter emitterFor(Node node) {
    return compilation.emitterFor(node);
  }

  /** Replaces a node, and removes the nodes that only it needed. */
  void replace(Node node, Emitter emitter, Value replacement) {
    List<Value> reads = node.reads();
    emitter.replace(node, List.of(replacement));
    removeUnused(reads);
  }

  /** Removes the producers of those values that nothing uses, and in turn what only they needed. */
  void removeUnused(List<Value> values) {
    Deque<Value> candidates = new ArrayDeque<>(values);
    while (!candidates.isEmpty()) {
      Optional<Node> dead =
          candidates
              .pop()
              .producer()
              .filter(node -> node.outputs().stream().noneMatch(Value::isUsed) && isFree(node));
      if (dead.isPresent() && compilation.ops().definition(dead.get()).isPure()) {
        candidates.addAll(dead.get().reads());
        graph().remove(dead.get());
      }
    }
  }
}
