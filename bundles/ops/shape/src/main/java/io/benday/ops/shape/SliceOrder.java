package io.benday.ops.shape;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Orders the slices along one axis by their elements, first to last. As in NumPy, the two zeros are
 * equal, and so are all NaNs, which come last.
 */
final class SliceOrder implements Comparator<Integer> {
  private final Tensor data;
  private final long blocks;
  private final long dim;
  private final long run;

  SliceOrder(Tensor data, int axis) {
    this.data = data;
    this.blocks = data.shape().size(0, axis);
    this.dim = data.shape().dim(axis);
    this.run = data.shape().size(axis + 1, data.shape().rank());
  }

  @Override
  public int compare(Integer first, Integer second) {
    for (long block = 0; block < blocks; block++) {
      for (long i = 0; i < run; i++) {
        int order =
            compareElements((block * dim + first) * run + i, (block * dim + second) * run + i);
        if (order != 0) {
          return order;
        }
      }
    }
    return 0;
  }

  private int compareElements(long first, long second) {
    DataType type = data.dataType();
    if (type == DataType.STRING) {
      // By code point: Java's own order would put a surrogate pair before U+E000.
      return Arrays.compare(
          data.getString(first).codePoints().toArray(),
          data.getString(second).codePoints().toArray());
    }
    if (type.isFloating()) {
      double a = data.getDouble(first);
      double b = data.getDouble(second);
      return a == b ? 0 : Double.compare(a, b);
    }
    return type.isUnsigned()
        ? Long.compareUnsigned(data.getLong(first), data.getLong(second))
        : Long.compare(data.getLong(first), data.getLong(second));
  }
}
