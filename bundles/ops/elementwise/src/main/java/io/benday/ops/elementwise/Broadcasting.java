package io.benday.ops.elementwise;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/**
 * How the inputs of an element-wise op line up: by NumPy's rule, from the last axis. Before opset 7
 * the attributes {@code broadcast} and {@code axis} could line the second input up with any axis of
 * the first, which is NumPy's rule once that input has gained trailing axes of size 1.
 */
final class Broadcasting {
  private Broadcasting() {}

  /** Returns the shape to which all inputs broadcast. */
  static Shape shape(Operands operands) {
    Shape shape = operands.shape(0);
    for (int input = 1; input < operands.inputCount(); input++) {
      shape = shape.broadcast(alignedShape(operands, input));
    }
    return shape;
  }

  /** Returns, for each element of the output in turn, the index of the input's element. */
  static PrimitiveIterator.OfLong indices(Invocation call, int input) {
    return ElementMap.broadcast(alignedShape(call, input), call.output(0).shape()).indices();
  }

  static boolean isByAxis(Operands operands) {
    return operands.opset() < 7
        && operands.attributes().getFlag("broadcast", false)
        && operands.attributes().has("axis");
  }

  /** Returns the second input in a shape that NumPy's rule lines up as the node does. */
  static Value alignedRight(Expansion expansion) {
    int added = trailingAxes(expansion);
    return added == 0
        ? expansion.input(1)
        : expansion.apply(
            "Unsqueeze",
            expansion.input(1),
            expansion.longs(LongStream.range(-added, 0).toArray()));
  }

  private static Shape alignedShape(Operands operands, int input) {
    int added = input == 1 ? trailingAxes(operands) : 0;
    if (added == 0) {
      return operands.shape(input);
    }
    long[] ones = new long[added];
    Arrays.fill(ones, 1);
    return operands.shape(input).concat(Shape.of(ones));
  }

  private static int trailingAxes(Operands operands) {
    if (!isByAxis(operands) || operands.shape(1).rank() == 0) {
      return 0;
    }
    Shape left = operands.shape(0);
    Shape right = operands.shape(1);
    int axis = left.axis(operands.attributes().getInt("axis"));
    if (axis + right.rank() > left.rank()) {
      throw operands.invalid(
          "shape %s does not fit into %s at axis %d".formatted(right, left, axis));
    }
    return left.rank() - axis - right.rank();
  }
}
