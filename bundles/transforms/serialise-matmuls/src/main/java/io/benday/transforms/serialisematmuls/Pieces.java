package io.benday.transforms.serialisematmuls;

import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.pass.Compilation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts values and joins them, along axes that count from the end. It remembers what it has joined,
 * so that element-wise readers and the next product take the pieces, and the whole is never made.
 */
final class Pieces {
  private record Joined(List<Value> pieces, int axis) {}

  private final Compilation compilation;
  private final Map<Value, Joined> joins = new LinkedHashMap<>();

  Pieces(Compilation compilation) {
    this.compilation = compilation;
  }

  /** Returns equal pieces of a value whose axis is a multiple of their count. */
  List<Value> of(Emitter emitter, Value value, int axis, int count) {
    Joined joined = joins.get(value);
    if (joined != null
        && joined.axis == axis
        && joined.pieces.size() == count
        && !value.isExported()) {
      return joined.pieces;
    }
    return emitter.op("Split", value).with("axis", axis).with("num_outputs", count).outputs(count);
  }

  /** Returns the pieces of an operand, or the whole for each if it is broadcast along the axis. */
  List<Value> ofBroadcast(Emitter emitter, Value value, int axis, int count) {
    return value.shape().rank() < -axis || value.shape().dim(axis) == 1
        ? Collections.nCopies(count, value)
        : of(emitter, value, axis, count);
  }

  Value join(Emitter emitter, List<Value> pieces, int axis) {
    Value whole = emitter.op(OpId.onnx("Concat"), pieces).with("axis", axis).output();
    joins.put(whole, new Joined(pieces, axis));
    return whole;
  }

  /** Returns whether a node is element-wise, and reads something that is still in pieces. */
  boolean canFollow(Node node) {
    return joinReadBy(node).isPresent()
        && compilation.ops().isElementwise(node)
        && compilation.ops().isPure(node);
  }

  /** Emits such a node once for each piece. */
  Value follow(Expansion parts) {
    Joined joined = joinReadBy(parts.node()).orElseThrow();
    int count = joined.pieces.size();
    List<List<@Nullable Value>> inputs = new ArrayList<>();
    for (int piece = 0; piece < count; piece++) {
      inputs.add(new ArrayList<>(parts.node().inputs()));
    }
    for (int input = 0; input < parts.inputCount(); input++) {
      if (parts.has(input)) {
        List<Value> cut = ofBroadcast(parts, parts.input(input), joined.axis, count);
        for (int piece = 0; piece < count; piece++) {
          inputs.get(piece).set(input, cut.get(piece));
        }
      }
    }
    List<Value> results =
        inputs.stream()
            .map(each -> parts.op(parts.node().op(), each).with(parts.attributes()).output())
            .toList();
    return join(parts, results, joined.axis);
  }

  private Optional<Joined> joinReadBy(Node node) {
    return node.reads().stream()
        .filter(read -> joins.containsKey(read) && !read.isExported())
        .filter(read -> read.producer().orElseThrow().settings().mayMergeWith(node.settings()))
        .findFirst()
        .map(joins::get);
  }

  void removeUnusedJoins() {
    joins.keySet().stream()
        .map(whole -> whole.producer().orElseThrow())
        .filter(compilation.ops()::isDead)
        .forEach(compilation.graph()::remove);
  }
}
