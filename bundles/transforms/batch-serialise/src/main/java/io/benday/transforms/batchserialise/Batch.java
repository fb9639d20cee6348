package io.benday.transforms.batchserialise;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.tensor.Shape;
import java.util.Optional;

/**
 * How the rows of a batch are shared out among slices, as evenly as they can be. Any axis that is a
 * multiple of the rows can be cut in the same proportions, such as one that holds rows times
 * tokens.
 */
record Batch(long rows, int slices) {
  /** The rows are those of the first input. Returns nothing where there is but one slice. */
  static Optional<Batch> of(Graph graph, long factor) {
    return factor < 2
        ? Optional.empty()
        : graph.inputs().stream()
            .filter(Batch::hasRows)
            .findFirst()
            .map(input -> input.shape().dim(0))
            .filter(rows -> rows > 1)
            .map(rows -> new Batch(rows, Math.toIntExact(Math.min(rows, factor))));
  }

  private static boolean hasRows(Value input) {
    return input.type().isStatic() && input.shape().rank() > 0;
  }

  /** Returns whether an input has a row for each of the batch's. */
  boolean isFedThrough(Value input) {
    return hasRows(input) && input.shape().dim(0) == rows;
  }

  boolean canCut(Value value, int axis) {
    return axis < value.shape().rank() && value.shape().dim(axis) % rows == 0;
  }

  /** Returns where a slice starts along an axis of that size. */
  long start(int slice, long dim) {
    return Math.ceilDiv(slice * rows, slices) * (dim / rows);
  }

  /** Returns the part of all rows that a slice has. */
  double share(int slice) {
    return (double) (start(slice + 1, rows) - start(slice, rows)) / rows;
  }

  Shape shapeOf(int slice, Value value, int axis) {
    long dim = value.shape().dim(axis);
    return value.shape().withDim(axis, start(slice + 1, dim) - start(slice, dim));
  }
}
