package io.benday.ops.reduce;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.PrimitiveIterator;

/**
 * Running totals along an axis. With {@code exclusive} each leaves out its own element, and with
 * {@code reverse} they run from the end.
 */
abstract class Accumulation implements OpDefinition, PlainKernel, Differentiable {
  private static final int AXIS = 1;

  /** Returns the total of no elements. */
  abstract int neutral();

  abstract double combine(double total, double x);

  abstract long combineIntegers(long total, long x);

  @Override
  public final List<ValueType> infer(Operands operands) {
    Shape axis = operands.integer(AXIS).shape();
    if (axis.isStatic() && axis.size() != 1) {
      throw operands.invalid("the axis must be a scalar, but has shape " + axis);
    }
    return List.of(operands.numeric(0));
  }

  @Override
  public final void evaluate(Invocation call) {
    Tensor x = call.input(0);
    int axis = x.shape().axis(call.input(AXIS).getLong(0));
    long dim = x.shape().dim(axis);
    long stride = x.shape().strides()[axis];
    boolean exclusive = call.attributes().getFlag("exclusive", false);
    boolean reverse = isReversed(call);
    PrimitiveIterator.OfLong starts =
        ElementMap.dense(x.shape())
            .slice(axis, reverse ? dim - 1 : 0, Math.min(dim, 1), 1)
            .indices();
    while (starts.hasNext()) {
      accumulate(x, call.output(0), starts.nextLong(), reverse ? -stride : stride, dim, exclusive);
    }
  }

  @Override
  public final boolean isDifferentiable(int input) {
    return input == 0;
  }

  /** Sums, for each element, a value over the totals that the element is part of. */
  static Value sumOverTotals(Backward pass, Value value) {
    return pass.op("CumSum", value, pass.input(AXIS))
        .with(pass.attributes())
        .with("reverse", !isReversed(pass))
        .output();
  }

  private void accumulate(
      Tensor x, Tensor y, long start, long step, long count, boolean exclusive) {
    double floatTotal = neutral();
    long integerTotal = neutral();
    for (long i = 0, at = start; i < count; i++, at += step) {
      if (x.dataType().isFloating()) {
        double next = combine(floatTotal, x.getDouble(at));
        y.setDouble(at, exclusive ? floatTotal : next);
        floatTotal = next;
      } else {
        long next = combineIntegers(integerTotal, x.getLong(at));
        y.setLong(at, exclusive ? integerTotal : next);
        integerTotal = next;
      }
    }
  }

  private static boolean isReversed(Operands operands) {
    return operands.attributes().getFlag("reverse", false);
  }
}
