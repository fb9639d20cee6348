package io.benday.ops.shape;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Optional;

/** Reads the small integer operands that say how to rearrange a tensor: shapes, axes and counts. */
final class Arguments {
  private Arguments() {}

  /** Returns an input that is a list of integers. */
  static long[] list(Operands operands, int input) {
    length(operands, input);
    return operands.known(input).toLongArray();
  }

  /** Returns a list that was an attribute until an opset made it an input, if it is given. */
  static Optional<long[]> findList(Operands operands, String attribute, int input, int inputSince) {
    boolean isAttribute = operands.opset() < inputSince;
    if (isAttribute ? operands.has(input) : operands.attributes().has(attribute)) {
      throw operands.invalid(
          "'%s' is an attribute before opset %d and an input from then on, and this node is of opset %d"
              .formatted(attribute, inputSince, operands.opset()));
    }
    if (isAttribute) {
      return operands.attributes().findInts(attribute);
    }
    return operands.has(input) ? Optional.of(list(operands, input)) : Optional.empty();
  }

  /** Returns whether an input is given, but its data is known only when the graph runs. */
  static boolean isPending(Operands operands, int input) {
    return operands.has(input) && operands.findKnown(input).isEmpty();
  }

  /** Returns the length of a list, which is often known before its data. A scalar counts as one. */
  static int length(Operands operands, int input) {
    Shape shape = operands.integer(input).shape();
    if (shape.rank() > 1) {
      throw operands.invalid(
          "input " + input + " must be a list of rank 1, but has shape " + shape);
    }
    return Math.toIntExact(shape.size());
  }

  /** Returns the shape that an input spells: just its rank, while the data is not known. */
  static Shape shape(Operands operands, int input) {
    if (isPending(operands, input)) {
      return Shape.ofRank(length(operands, input));
    }
    long[] dims = list(operands, input);
    if (Arrays.stream(dims).anyMatch(dim -> dim < 0)) {
      throw operands.invalid("a dimension is negative in " + Arrays.toString(dims));
    }
    return Shape.of(dims);
  }

  /** Checks that an input holds one element. Exporters write a scalar with rank 0 or rank 1. */
  static void requireScalar(Operands operands, int input, String name) {
    Shape shape = operands.shape(input);
    if (shape.isStatic() && shape.size() != 1) {
      throw operands.invalid(name + " must be a scalar, but has shape " + shape);
    }
  }

  /**
   * Returns the axes counted from the front, after checking that each is in range and named once.
   */
  static int[] axes(long[] axes, int rank) {
    int[] normal = new int[axes.length];
    boolean[] seen = new boolean[rank];
    for (int i = 0; i < axes.length; i++) {
      if (axes[i] < -rank || axes[i] >= rank) {
        throw new InvalidModelException("axis " + axes[i] + " is out of range for rank " + rank);
      }
      normal[i] = Math.floorMod(axes[i], rank);
      if (seen[normal[i]]) {
        throw new InvalidModelException("an axis is repeated in " + Arrays.toString(axes));
      }
      seen[normal[i]] = true;
    }
    return normal;
  }

  /** Returns the axis that the attribute {@code axis} names in a shape: the first, by default. */
  static int axis(Operands operands, Shape shape) {
    return shape.axis(operands.attributes().getInt("axis", 0));
  }

  /** Returns an element of an index tensor as a position along an axis, counted from the front. */
  static long position(Tensor indices, long at, long dim) {
    long index = indices.getLong(at);
    if (index < (indices.dataType().isUnsigned() ? 0 : -dim) || index >= dim) {
      throw new InvalidInputException(
          "index %s is out of range for an axis of size %d".formatted(indices.format(at), dim));
    }
    return index < 0 ? index + dim : index;
  }
}
