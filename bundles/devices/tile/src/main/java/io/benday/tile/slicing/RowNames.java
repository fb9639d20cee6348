package io.benday.tile.slicing;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;

/**
 * How a field of indices names rows.
 *
 * @param axes the table's row axes
 * @param shared whether one list of lookups serves the whole batch
 */
record RowNames(Shape axes, boolean shared) {
  /** Returns the row of each lookup of each entry of a batch. */
  int[] rows(Tensor indices, int batch, int lookups) {
    long[] dims = axes.dims();
    int[] rows = new int[batch * lookups];
    for (int lookup = 0; lookup < rows.length; lookup++) {
      long first = (long) (shared ? lookup % lookups : lookup) * dims.length;
      long row = 0;
      for (int axis = 0; axis < dims.length; axis++) {
        row = row * dims[axis] + position(indices, first + axis, dims[axis]);
      }
      rows[lookup] = (int) row;
    }
    return rows;
  }

  private static long position(Tensor indices, long at, long dim) {
    long index = indices.getLong(at);
    if (index < (indices.dataType().isUnsigned() ? 0 : -dim) || index >= dim) {
      throw new InvalidInputException(
          "index %s is out of range for an axis of size %d".formatted(indices.format(at), dim));
    }
    return index < 0 ? index + dim : index;
  }
}
