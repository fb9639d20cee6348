package io.benday.ops.conv;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.op.Window;
import io.benday.tensor.Shape;
import java.util.stream.IntStream;

/** The geometry of the MaxPool that a MaxUnpool undoes. */
record Unpooling(Shape pooled, Window window) {
  static Unpooling of(Attributes attributes, Shape pooled) {
    long[] open = Shape.ofRank(Images.spatial(pooled).length).dimsOrUnknown();
    return new Unpooling(pooled, Window.of(attributes, open, attributes.getInts("kernel_shape")));
  }

  /** Returns the least shape that the pool's input can have had. */
  Shape leastInput() {
    long[] dims = pooled.dimsOrUnknown();
    for (int axis = 0; axis < window.rank(); axis++) {
      long windows = dims[Images.FIRST_SPATIAL_AXIS + axis];
      if (windows != Shape.UNKNOWN) {
        long size = start(axis, windows - 1) + window.kernel(axis) - window.padAfter(axis);
        if (size < 0) {
          throw new InvalidModelException("the pads leave no output for shape " + pooled);
        }
        dims[Images.FIRST_SPATIAL_AXIS + axis] = size;
      }
    }
    return Shape.of(dims);
  }

  /** Returns whether pooling an input of that shape can give these flat indices. */
  boolean canGive(long[] indices, Shape input) {
    long size = input.size();
    return IntStream.range(0, indices.length)
        .allMatch(i -> indices[i] >= 0 && indices[i] < size && isInWindow(indices[i], input, i));
  }

  private boolean isInWindow(long index, Shape input, long windowNumber) {
    long element = index;
    long place = windowNumber;
    for (int axis = window.rank() - 1; axis >= 0; axis--) {
      long size = input.dim(Images.FIRST_SPATIAL_AXIS + axis);
      long windows = pooled.dim(Images.FIRST_SPATIAL_AXIS + axis);
      long tap = element % size - start(axis, place % windows);
      if (tap < 0 || tap >= window.kernel(axis)) {
        return false;
      }
      element /= size;
      place /= windows;
    }
    return element == place;
  }

  private long start(int axis, long windowNumber) {
    return windowNumber * window.stride(axis) - window.padBefore(axis);
  }
}
