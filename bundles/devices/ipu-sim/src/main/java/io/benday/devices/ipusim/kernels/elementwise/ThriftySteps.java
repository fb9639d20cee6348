package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;
import io.benday.tile.ops.UnaryFunction;
import io.benday.tile.ops.UnaryOp;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * The element-wise steps of one node. A step works in place on an operand that is spare: an input
 * that the node may overwrite, or an earlier step's result. So each of those may be used only once.
 */
final class ThriftySteps {
  private final Growth growth;
  private final Steps steps;
  private final Set<TileTensor> spare = Collections.newSetFromMap(new IdentityHashMap<>());

  ThriftySteps(Growth growth) {
    this.growth = growth;
    steps = new Steps(growth);
  }

  /** Returns an input to be used once. */
  TileTensor take(int input) {
    TileTensor tensor = read(input);
    return growth.mayOverwrite(input) && tensor.isWritable() ? spare(tensor) : tensor;
  }

  /** Returns an input that stays as it is. One known element goes into the vertices themselves. */
  TileTensor read(int input) {
    // Blocks that differ in data that a kernel has looked at cannot share their code.
    return growth.shape(input).size() == 1 && growth.findKnown(input).isPresent()
        ? ElementwiseOps.scalar(growth.graph(), growth.known(input))
        : growth.input(input);
  }

  /** Returns an input with axes of size 1 added at its end. */
  TileTensor read(int input, int addedAxes) {
    TileTensor tensor = read(input);
    for (int axis = 0; axis < addedAxes; axis++) {
      tensor = tensor.reshape(tensor.shape().concat(Shape.of(1)));
    }
    return tensor;
  }

  TileTensor scalar(DataType type, double value) {
    return steps.scalar(type, value);
  }

  TileTensor map(UnaryOp op, TileTensor x) {
    return spare.contains(x) && op.resultType(x.dataType()) == x.dataType()
        ? steps.update(op, x)
        : spare(steps.map(op, x));
  }

  TileTensor map(UnaryFunction function, TileTensor x) {
    return spare.contains(x) ? steps.update(function, x) : spare(steps.map(function, x));
  }

  TileTensor map(BinaryOp op, TileTensor a, TileTensor b) {
    if (canHold(a, op, b)) {
      return inPlace(op, a, b);
    }
    if (op.isCommutative() && canHold(b, op, a)) {
      return inPlace(op, b, a);
    }
    return spare(steps.map(op, a, b));
  }

  private boolean canHold(TileTensor target, BinaryOp op, TileTensor other) {
    return spare.contains(target)
        && op.resultType(target.dataType()) == target.dataType()
        && target.shape().broadcast(other.shape()).size() == target.size()
        && !target.intersects(other);
  }

  private TileTensor inPlace(BinaryOp op, TileTensor target, TileTensor other) {
    steps.update(op, target, other);
    return spare(target.reshape(target.shape().broadcast(other.shape())));
  }

  TileTensor select(TileTensor ifTrue, TileTensor ifFalse, TileTensor condition) {
    return spare(steps.select(ifTrue, ifFalse, condition));
  }

  /** Returns the tensor itself if it has that type. */
  TileTensor cast(TileTensor x, DataType type) {
    return x.dataType() == type ? x : spare(steps.cast(x, type));
  }

  private TileTensor spare(TileTensor tensor) {
    spare.add(tensor);
    return tensor;
  }
}
