package io.benday.ops.recurrent;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a sequence apart into its steps, and puts their results together. All steps lie in one
 * matrix, [steps * batch, features], so that one Split yields them and one Concat is their
 * gradient.
 *
 * <p>Where sequences have lengths of their own, the steps past an end keep the states as they are.
 * Reading in reverse then needs nothing more: the initial state lasts until the sequence's end.
 */
final class Steps {
  /**
   * Which steps lie inside their sequence.
   *
   * @param all bool [steps, batch, 1]
   * @param taken for each step [batch, 1], holding 1 inside the sequence and 0 past its end
   * @param skipped the opposite
   */
  private record Mask(Value all, List<Value> taken, List<Value> skipped) {}

  private final Expansion parts;
  private final Sizes sizes;
  private final int count;
  private final @Nullable Mask mask;

  Steps(Expansion parts, Sizes sizes) {
    if (sizes.steps() == Shape.UNKNOWN || sizes.hidden() == Shape.UNKNOWN) {
      throw new NotYetKnownException("the number of steps and the hidden size");
    }
    this.parts = parts;
    this.sizes = sizes;
    this.count = Math.toIntExact(sizes.steps());
    this.mask = parts.has(Recurrence.LENGTHS) && count > 0 ? mask() : null;
  }

  private Mask mask() {
    Value all =
        parts.op(SequenceMask.ID, parts.input(Recurrence.LENGTHS)).with("steps", count).output();
    Value taken = parts.cast(asRows(all), parts.dataType(Recurrence.X));
    return new Mask(all, split(taken), split(parts.sub(parts.scalarLike(taken, 1), taken)));
  }

  int count() {
    return count;
  }

  /** Returns the input of all steps, with zeros for its padding, which may hold anything. */
  Value inputRows() {
    Value x = parts.input(Recurrence.X);
    if (sizes.batchFirst()) {
      x = parts.transpose(x, 1, 0, 2);
    }
    return asRows(mask == null ? x : parts.apply("Where", mask.all, x, parts.scalarLike(x, 0)));
  }

  private Value asRows(Value sequence) {
    return parts.op("Flatten", sequence).with("axis", 2).output();
  }

  List<Value> split(Value rows) {
    return parts.op("Split", rows).with("num_outputs", count).outputs(count);
  }

  /** Returns the states after a step: the next ones, or the current ones past a sequence's end. */
  List<Value> advance(int step, List<Value> current, List<Value> next) {
    if (mask == null) {
      return next;
    }
    List<Value> states = new ArrayList<>();
    for (int state = 0; state < next.size(); state++) {
      states.add(
          parts.add(
              parts.mul(next.get(state), mask.taken.get(step)),
              parts.mul(current.get(state), mask.skipped.get(step))));
    }
    return states;
  }

  /** Returns one direction's part of Y, which is zero past the end of a sequence. */
  Value stack(List<Value> hidden) {
    Value all = parts.reshape(concat(hidden, 0), count, -1, sizes.hidden());
    if (mask != null) {
      all = parts.mul(all, parts.cast(mask.all, parts.dataType(Recurrence.X)));
    }
    return unsqueeze(
        sizes.batchFirst() ? parts.transpose(all, 1, 0, 2) : all, sizes.directionAxis() + 1);
  }

  /** Returns one direction's part of a last state. As in ONNX Runtime, an empty sequence's is 0. */
  Value last(Value state) {
    return unsqueeze(
        mask == null ? state : parts.mul(state, mask.taken.getFirst()), sizes.directionAxis());
  }

  /** Returns the node's outputs, given each direction's part of them. */
  List<Value> join(List<List<Value>> directions) {
    List<Value> outputs = new ArrayList<>();
    for (int output = 0; output < directions.getFirst().size(); output++) {
      int index = output;
      outputs.add(
          concat(
              directions.stream().map(results -> results.get(index)).toList(),
              sizes.directionAxis() + (output == 0 ? 1 : 0)));
    }
    return outputs;
  }

  /** Returns the outputs of a node that has no steps to take. */
  List<Value> noResults(int states) {
    List<Value> outputs = new ArrayList<>(List.of(zeros(parts.longs(sizes.output().dims()))));
    for (int state = 0; state < states; state++) {
      outputs.add(zeros(parts.longs(sizes.state().dims())));
    }
    return outputs;
  }

  Value zeroState() {
    if (sizes.batch() != Shape.UNKNOWN) {
      return zeros(parts.longs(sizes.batch(), sizes.hidden()));
    }
    Value dims = parts.shapeOf(parts.input(Recurrence.X));
    Value batch = parts.apply("Gather", dims, parts.longs(sizes.batchFirst() ? 0 : 1));
    return zeros(concat(List.of(batch, parts.longs(sizes.hidden())), 0));
  }

  private Value zeros(Value shape) {
    return parts.apply("Expand", parts.scalarLike(parts.input(Recurrence.X), 0), shape);
  }

  private Value unsqueeze(Value value, int axis) {
    return parts.apply("Unsqueeze", value, parts.longs(axis));
  }

  private Value concat(List<Value> values, int axis) {
    return values.size() == 1
        ? values.getFirst()
        : parts.op(OpId.onnx("Concat"), values).with("axis", axis).output();
  }
}
