package io.benday.tensor;

import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;

/** Counts through a shape like an odometer, keeping the strided index of its position. */
final class StridedCursor implements PrimitiveIterator.OfLong {
  private final long[] dims;
  private final long[] strides;
  private final long[] position;
  private long index;
  private long remaining;

  StridedCursor(Shape shape, long offset, long[] strides) {
    this.dims = shape.dims();
    this.strides = strides;
    this.position = new long[dims.length];
    this.index = offset;
    this.remaining = shape.size();
  }

  @Override
  public boolean hasNext() {
    return remaining > 0;
  }

  @Override
  public long nextLong() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    remaining--;
    long current = index;
    for (int axis = dims.length - 1; axis >= 0; axis--) {
      index += strides[axis];
      if (++position[axis] < dims[axis]) {
        break;
      }
      index -= strides[axis] * dims[axis];
      position[axis] = 0;
    }
    return current;
  }
}
