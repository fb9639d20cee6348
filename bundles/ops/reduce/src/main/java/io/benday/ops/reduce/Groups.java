package io.benday.ops.reduce;

import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Reads a tensor one group at a time. A group is all elements that differ only along the chosen
 * axes, and groups come in the row-major order of the other axes.
 */
final class Groups {
  private final Tensor source;
  private final PrimitiveIterator.OfLong indices;
  private final double[] floats;
  private final long[] integers;

  Groups(Tensor source, boolean[] chosen) {
    this.source = source;
    this.indices = order(source.shape(), chosen);
    long size = 1;
    for (int axis = 0; axis < chosen.length; axis++) {
      size *= chosen[axis] ? source.shape().dim(axis) : 1;
    }
    int length = source.size() == 0 ? 0 : Math.toIntExact(size);
    this.floats = new double[source.dataType().isFloating() ? length : 0];
    this.integers = new long[length - floats.length];
  }

  /** Returns the flat indices of a shape's elements, group after group. */
  static PrimitiveIterator.OfLong order(Shape shape, boolean[] chosen) {
    LongStream others = LongStream.range(0, chosen.length).filter(axis -> !chosen[(int) axis]);
    LongStream within = LongStream.range(0, chosen.length).filter(axis -> chosen[(int) axis]);
    return ElementMap.dense(shape).permute(LongStream.concat(others, within).toArray()).indices();
  }

  /** Returns the choice of just one of a shape's axes. */
  static boolean[] along(Shape shape, long axis) {
    boolean[] chosen = new boolean[shape.rank()];
    chosen[shape.axis(axis)] = true;
    return chosen;
  }

  /** Returns the next group of a floating-point tensor, in an array that the next call reuses. */
  double[] nextFloats() {
    for (int i = 0; i < floats.length; i++) {
      floats[i] = source.getDouble(indices.nextLong());
    }
    return floats;
  }

  /** Returns the next group of any other tensor, in an array that the next call reuses. */
  long[] nextIntegers() {
    for (int i = 0; i < integers.length; i++) {
      integers[i] = source.getLong(indices.nextLong());
    }
    return integers;
  }

  /** Returns the shape that has one element for each group. */
  static Shape reducedShape(Shape shape, boolean[] chosen, boolean keepDims) {
    return Shape.of(
        IntStream.range(0, chosen.length)
            .filter(axis -> keepDims || !chosen[axis])
            .mapToLong(axis -> chosen[axis] ? 1 : shape.dimOrUnknown(axis))
            .toArray());
  }
}
