package io.benday.tensor;

import java.util.Arrays;
import java.util.Optional;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * Says where each element of a view lies in a dense source: element {@code (i, j, ...)} is at
 * {@code offset + i * stride(0) + j * stride(1) + ...}. A stride of 0 broadcasts and a negative one
 * reverses. The map's cost does not grow with the tensor. Immutable. Offsets and strides count
 * elements, not bytes.
 */
public final class ElementMap {
  private final Shape shape;
  private final long offset;
  private final long[] strides;

  private ElementMap(Shape shape, long offset, long[] strides) {
    this.shape = shape;
    this.offset = offset;
    this.strides = strides;
  }

  /** Returns the map with these strides, one for each axis of a shape that is wholly known. */
  public static ElementMap of(Shape shape, long offset, long... strides) {
    if (strides.length != shape.dims().length) {
      throw new IllegalArgumentException(strides.length + " strides do not fit " + shape);
    }
    return new ElementMap(shape, offset, strides.clone());
  }

  /** Returns the map that reads the source in order, as any reshaping does. */
  public static ElementMap dense(Shape shape) {
    return new ElementMap(shape, 0, shape.strides());
  }

  /** Returns the map that reads a source as if NumPy's rule had broadcast it to the target. */
  public static ElementMap broadcast(Shape source, Shape target) {
    long[] sourceStrides = source.strides();
    long[] strides = new long[target.rank()];
    int added = target.rank() - source.rank();
    for (int axis = 0; axis < sourceStrides.length; axis++) {
      strides[added + axis] = source.dim(axis) == 1 ? 0 : sourceStrides[axis];
    }
    return of(target, 0, strides);
  }

  /** Returns the shape of the view. */
  public Shape shape() {
    return shape;
  }

  /** Returns the source index of the view's first element. */
  public long offset() {
    return offset;
  }

  /** Returns how far apart in the source neighbours along an axis are. */
  public long stride(int axis) {
    return strides[shape.axis(axis)];
  }

  /** Returns the view whose axis {@code i} is this one's {@code axes[i]}. */
  public ElementMap permute(long... axes) {
    long[] dims = Arrays.stream(axes).map(axis -> shape.dim((int) axis)).toArray();
    long[] moved = Arrays.stream(axes).map(axis -> stride((int) axis)).toArray();
    return new ElementMap(Shape.of(dims), offset, moved);
  }

  /** Returns the view of {@code count} positions along an axis, {@code step} apart. */
  public ElementMap slice(int axis, long start, long count, long step) {
    long[] stepped = strides.clone();
    stepped[shape.axis(axis)] *= count > 1 ? step : 1;
    long first = count == 0 ? offset : offset + start * stride(axis);
    return new ElementMap(shape.withDim(axis, count), first, stepped);
  }

  /** Returns whether the view is one unbroken rising run of the source. */
  public boolean isContiguous() {
    long[] merged = coalesce().strides;
    return shape.size() <= 1 || (merged.length == 1 && merged[0] == 1);
  }

  /** Returns a map with the fewest axes that reads the same elements in the same order. */
  public ElementMap coalesce() {
    long[] dims = new long[strides.length];
    long[] merged = new long[strides.length];
    int rank = 0;
    for (int axis = 0; axis < strides.length; axis++) {
      long dim = shape.dim(axis);
      if (dim == 1) {
        continue;
      }
      boolean continuesPrevious = rank > 0 && merged[rank - 1] == strides[axis] * dim;
      if (continuesPrevious) {
        dims[rank - 1] *= dim;
      } else {
        dims[rank++] = dim;
      }
      merged[rank - 1] = strides[axis];
    }
    return new ElementMap(Shape.of(Arrays.copyOf(dims, rank)), offset, Arrays.copyOf(merged, rank));
  }

  /**
   * Returns the map of a view of this view, where strides can express it. They cannot when a
   * reshape merges axes that a transpose has parted, for one.
   */
  public Optional<ElementMap> then(ElementMap outer) {
    if (shape.size() == 0 || outer.shape.size() == 0) {
      return Optional.empty();
    }
    ElementMap inner = coalesce();
    long[] dense = inner.shape.strides();
    // The range of coordinates reached on each inner axis: leaving the axis would be a carry.
    long[] lowest = new long[dense.length];
    long start = offset;
    for (int axis = 0; axis < dense.length; axis++) {
      lowest[axis] = outer.offset / dense[axis] % inner.shape.dim(axis);
      start += lowest[axis] * inner.strides[axis];
    }
    long[] highest = lowest.clone();
    long[] composed = new long[outer.strides.length];
    for (int axis = 0; axis < composed.length; axis++) {
      long moves = outer.shape.dim(axis) - 1;
      long rest = moves == 0 ? 0 : outer.strides[axis];
      for (int within = 0; rest != 0; within++) {
        long step = rest / dense[within];
        rest %= dense[within];
        lowest[within] += Math.min(0, step * moves);
        highest[within] += Math.max(0, step * moves);
        if (lowest[within] < 0 || highest[within] >= inner.shape.dim(within)) {
          return Optional.empty();
        }
        composed[axis] += step * inner.strides[within];
      }
    }
    return Optional.of(new ElementMap(outer.shape, start, composed));
  }

  /** Returns the source index of each of the view's elements, in row-major order. */
  public PrimitiveIterator.OfLong indices() {
    ElementMap merged = coalesce();
    return new StridedCursor(merged.shape, offset, merged.strides);
  }

  /** Copies the view's elements out of the source, into a dense tensor of the view's size. */
  public void gather(Tensor source, Tensor target) {
    forEachRun((dense, strided, count) -> target.copyFrom(dense, source, strided, count));
  }

  /** Copies a dense tensor of the view's size to the places in the target that the view reads. */
  public void scatter(Tensor source, Tensor target) {
    forEachRun((dense, strided, count) -> target.copyFrom(strided, source, dense, count));
  }

  private interface Run {
    void copy(long denseIndex, long stridedIndex, long count);
  }

  private void forEachRun(Run action) {
    ElementMap merged = coalesce();
    int last = merged.strides.length - 1;
    long run = last >= 0 && merged.strides[last] == 1 ? merged.shape.dim(last) : 1;
    if (run == 0) {
      return;
    }
    PrimitiveIterator.OfLong starts = (run > 1 ? merged.slice(last, 0, 1, 1) : merged).indices();
    for (long dense = 0; starts.hasNext(); dense += run) {
      action.copy(dense, starts.nextLong(), run);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ElementMap map
        && shape.equals(map.shape)
        && offset == map.offset
        && Arrays.equals(strides, map.strides);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * shape.hashCode() + Long.hashCode(offset)) + Arrays.hashCode(strides);
  }

  @Override
  public String toString() {
    return shape + " at " + offset + " by " + Arrays.toString(strides);
  }
}
