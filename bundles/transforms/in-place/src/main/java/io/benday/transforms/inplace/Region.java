package io.benday.transforms.inplace;

import io.benday.tensor.ElementMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A set of flat indices that is never empty: the first, plus any multiple of each axis's stride
 * that is below its count. Its cost does not grow with the number of indices.
 *
 * @param axes each with a positive stride, and a count of at least 2
 */
record Region(long first, List<Axis> axes) {
  record Axis(long count, long stride) {
    long reach() {
      return (count - 1) * stride;
    }
  }

  /** Returns the indices from 0 up to a positive size. */
  static Region whole(long size) {
    return new Region(0, size == 1 ? List.of() : List.of(new Axis(size, 1)));
  }

  /** Returns the indices that a map with at least one element reads. */
  static Region of(ElementMap map) {
    List<Axis> axes = new ArrayList<>();
    for (int axis = 0; axis < map.shape().rank(); axis++) {
      axes.add(new Axis(map.shape().dim(axis), map.stride(axis)));
    }
    return of(map.offset(), axes);
  }

  /** Takes strides of any sign. Returns the same set on few axes, the longest stride first. */
  static Region of(long start, List<Axis> given) {
    long first = start;
    List<Axis> rising = new ArrayList<>(given.size());
    for (Axis axis : given) {
      if (axis.reach() != 0) {
        first += Math.min(0, axis.reach());
        rising.add(new Axis(axis.count, Math.abs(axis.stride)));
      }
    }
    rising.sort(Comparator.comparingLong(Axis::stride));
    List<Axis> merged = new ArrayList<>(rising.size());
    for (Axis outer : rising) {
      Axis inner = merged.isEmpty() ? null : merged.getLast();
      if (inner != null
          && outer.stride % inner.stride == 0
          && outer.stride <= inner.stride * inner.count) {
        merged.removeLast();
        merged.add(new Axis(inner.count + outer.reach() / inner.stride, inner.stride));
      } else {
        merged.add(outer);
      }
    }
    return new Region(first, List.copyOf(merged.reversed()));
  }

  /** Returns whether a map with at least one element may read some index twice. */
  static boolean mayRepeat(ElementMap map) {
    long size = 1;
    long reach = 0;
    for (Axis axis : of(map).axes.reversed()) {
      if (axis.stride <= reach) {
        return true;
      }
      size *= axis.count;
      reach += axis.reach();
    }
    return size != map.shape().size();
  }

  long last() {
    long last = first;
    for (Axis axis : axes) {
      last += axis.reach();
    }
    return last;
  }

  /** Returns the part whose position on an axis is in {@code [from, to)}. */
  Region part(int axis, long from, long to) {
    long stride = axes.get(axis).stride;
    List<Axis> rest = new ArrayList<>(axes);
    rest.remove(axis);
    if (to - from > 1) {
      rest.add(axis, new Axis(to - from, stride));
    }
    return new Region(first + from * stride, rest);
  }

  /** Returns the same set, with an axis folded into two or more whole rows of that length. */
  Region folded(int axis, long row) {
    Axis old = axes.get(axis);
    List<Axis> more = new ArrayList<>(axes);
    more.set(axis, new Axis(row, old.stride));
    more.add(axis, new Axis(old.count / row, old.stride * row));
    return new Region(first, more);
  }

  /**
   * Returns whether the regions may share an index. Counting up from this one's first and down from
   * the other's last, they meet if the strides of both can add up to the distance.
   */
  boolean overlaps(Region other) {
    long distance = other.last() - first;
    if (distance < 0 || last() < other.first) {
      return false;
    }
    if (first == other.first) {
      return true;
    }
    List<Axis> both = new ArrayList<>(axes);
    both.addAll(other.axes);
    return new StrideSum(of(0, both).axes).mayReach(distance);
  }
}
