package io.benday.devices.cpu.passes;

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
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The questions and edits that the device's passes share.
 *
 * <p>A fused node takes over the ordering constraints of its parts. Any part may wait for another
 * node, but only the last may be waited for: then all paths out of the parts lead through that one,
 * and joining them closes no cycle.
 */
record Editor(Compilation compilation, OpSpecialist pass) {

  Graph graph() {
    return compilation.graph();
  }

  List<Node> schedule() {
    return Scheduler.quickSchedule(graph());
  }

  /** Returns whether a node may be rewritten: it means what we expect, and the user allows it. */
  boolean isFree(Node node) {
    return graph().contains(node)
        && FloatNodes.isSized(node)
        && compilation.ops().isKnownTo(pass, node)
        && node.settings().isPrunable()
        && !node.settings().excludedPatterns().contains(pass.name());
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

  /** Returns whether a node may be fused into a later one, which depends on it. */
  boolean mayJoin(Node node, Node later) {
    return isFree(node) && node.orderedBefore().isEmpty() && runTogether(node, later);
  }

  /** Nodes of different priorities are meant to run apart, as the slices of a batch are. */
  static boolean runTogether(Node node, Node other) {
    return node.settings().mayMergeWith(other.settings())
        && node.settings().priority() == other.settings().priority();
  }

  /** Returns the node of that ONNX type that computes a value for one reader alone. */
  Optional<Node> soleProducer(Value value, String type, Node reader) {
    return value
        .producer()
        .filter(node -> value.hasSingleUse() && node.is(type) && mayJoin(node, reader));
  }

  /** Returns the one node that reads a node's result, if the two may be fused. */
  Optional<Node> soleReader(Node node) {
    Value result = node.output(0);
    return result.hasSingleUse()
        ? Optional.of(result.uses().getFirst().node())
            .filter(reader -> isFree(reader) && mayJoin(node, reader))
        : Optional.empty();
  }

  /** Returns whether a node is a Transpose by that permutation. */
  static boolean transposes(Node node, long... permutation) {
    if (!node.is("Transpose")) {
      return false;
    }
    int rank = node.input(0).shape().rank();
    long[] reversal = LongStream.range(0, rank).map(axis -> rank - 1 - axis).toArray();
    return Arrays.equals(node.attributes().findInts("perm").orElse(reversal), permutation);
  }

  Emitter emitterFor(Node node) {
    return compilation.emitterFor(node);
  }

  /** Replaces a node, and removes the nodes that only it needed. */
  void replace(Node node, Emitter emitter, Value replacement) {
    List<Value> reads = node.reads();
    Node last = replacement.producer().orElseThrow();
    emitter.replace(node, List.of(replacement));
    for (Node part : emitter.emitted()) {
      if (!part.equals(last)) {
        // The last part keeps this order for all, and the others stay free to be fused.
        List.copyOf(part.orderedBefore()).forEach(later -> graph().unconstrain(part, later));
      }
    }
    removeUnused(reads, dead -> copyWaits(dead, last));
  }

  /** Removes the producers of those values that nothing uses, and in turn what only they needed. */
  void removeUnused(List<Value> values) {
    removeUnused(values, _ -> {});
  }

  private void removeUnused(List<Value> values, Consumer<Node> beforeRemoval) {
    Deque<Value> candidates = new ArrayDeque<>(values);
    while (!candidates.isEmpty()) {
      Optional<Node> dead =
          candidates
              .pop()
              .producer()
              .filter(node -> node.outputs().stream().noneMatch(Value::isUsed) && isFree(node));
      if (dead.isPresent() && compilation.ops().isPure(dead.get())) {
        candidates.addAll(dead.get().reads());
        beforeRemoval.accept(dead.get());
        graph().remove(dead.get());
      }
    }
  }

  /** Removes nodes, given in running order, and gives their place in the order to a fused one. */
  void removeParts(List<Node> parts, Node fused) {
    Node last = parts.getLast();
    for (Node later : List.copyOf(last.orderedBefore())) {
      order(fused, later, last.isTiedBefore(later));
      graph().unconstrain(last, later);
    }
    for (Node part : parts.reversed()) {
      parts.forEach(other -> graph().unconstrain(other, part));
      copyWaits(part, fused);
      graph().remove(part);
    }
  }

  /** Makes a node wait for all that a part of it waited for. */
  private void copyWaits(Node part, Node whole) {
    for (Node earlier : part.orderedAfter()) {
      order(earlier, whole, earlier.isTiedBefore(part));
    }
  }

  private void order(Node earlier, Node later, boolean tied) {
    if (tied) {
      graph().tie(earlier, later);
    } else {
      graph().constrain(earlier, later);
    }
  }
}
