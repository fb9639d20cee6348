package io.benday.ops.reduce;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.PrimitiveIterator;

/**
 * Finds the position of an extreme element along an axis: the first, or with {@code
 * select_last_index} the last. As in NumPy, NaN is more extreme than any number.
 */
abstract class ArgExtremum implements OpDefinition, PlainKernel {
  /** Returns 1 to find the greatest element, and -1 to find the least. */
  abstract int direction();

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(DataType.INT64, () -> outputShape(operands)));
  }

  @Override
  public final void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    long dim = x.shape().dim(axis(call));
    if (dim == 0 && y.size() > 0) {
      throw call.invalid(
          "axis " + axis(call) + " of shape " + x.shape() + " has no element to pick");
    }
    int margin = call.attributes().getFlag("select_last_index", false) ? 0 : 1;
    PrimitiveIterator.OfLong indices = Groups.order(x.shape(), Groups.along(x.shape(), axis(call)));
    for (long i = 0; i < y.size(); i++) {
      long best = indices.nextLong();
      for (long position = 1; position < dim; position++) {
        long next = indices.nextLong();
        if (compare(x, next, best) >= margin) {
          best = next;
          y.setLong(i, position);
        }
      }
    }
  }

  /** Returns a positive number if the first element is the more extreme, and 0 for a tie. */
  private int compare(Tensor x, long first, long second) {
    if (!x.dataType().isFloating()) {
      return direction() * Numbers.compare(x.dataType(), x.getLong(first), x.getLong(second));
    }
    double a = direction() * x.getDouble(first);
    double b = direction() * x.getDouble(second);
    return a == b ? 0 : Double.compare(a, b);
  }

  private static Shape outputShape(Operands operands) {
    Shape input = operands.numeric(0).shape();
    return Groups.reducedShape(
        input,
        Groups.along(input, axis(operands)),
        operands.attributes().getFlag("keepdims", true));
  }

  private static int axis(Operands operands) {
    return operands.shape(0).axis(operands.attributes().getInt("axis", 0));
  }
}
