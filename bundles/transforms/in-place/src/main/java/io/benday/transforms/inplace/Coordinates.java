package io.benday.transforms.inplace;

import java.util.ArrayList;
import java.util.List;

/**
 * A region as seen in a row-major shape: where it starts in each dimension, and how far a step
 * along each of its axes moves there. That holds only while it runs past no dimension's end.
 */
final class Coordinates {
  private final Region region;
  private final long[] dims;
  private final long[] start;
  private final long[][] steps;

  Coordinates(Region region, long[] dims) {
    this.region = region;
    this.dims = dims;
    this.start = digits(region.first(), dims);
    this.steps = new long[region.axes().size()][];
    for (int axis = 0; axis < steps.length; axis++) {
      steps[axis] = digits(region.axes().get(axis).stride(), dims);
    }
  }

  /** Returns the position in each dimension that a flat index stands for. */
  static long[] digits(long index, long[] dims) {
    long[] digits = new long[dims.length];
    long rest = index;
    for (int dim = dims.length - 1; dim >= 0; dim--) {
      digits[dim] = rest % dims[dim];
      rest /= dims[dim];
    }
    return digits;
  }

  long lowest(int dim) {
    return start[dim];
  }

  long highest(int dim) {
    long highest = start[dim];
    for (int axis = 0; axis < steps.length; axis++) {
      highest += reach(axis, dim);
    }
    return highest;
  }

  /** Returns pieces of the region that come nearer to lying on one side of a boundary each. */
  List<Region> cutAt(int dim, long boundary) {
    int widest = 0;
    for (int axis = 1; axis < steps.length; axis++) {
      widest = reach(axis, dim) > reach(widest, dim) ? axis : widest;
    }
    long count = region.axes().get(widest).count();
    long step = steps[widest][dim];
    long firstRowEnd = highest(dim) - reach(widest, dim);
    long below = Math.clamp(Math.ceilDiv(boundary - firstRowEnd, step), 1, count - 1);
    if (below == 1 || below * step != dims[dim] || count < 2 * below) {
      return List.of(region.part(widest, 0, below), region.part(widest, below, count));
    }
    // The axis comes round to the same place in each row, so all whole rows make one piece.
    long inRows = count - count % below;
    Region rows = region.part(widest, 0, inRows).folded(widest, below);
    return inRows == count ? List.of(rows) : List.of(rows, region.part(widest, inRows, count));
  }

  /** Returns the region's image, where each position is at the offset plus its strides. */
  Region mapped(long offset, long[] strides) {
    List<Region.Axis> axes = new ArrayList<>(steps.length);
    for (int axis = 0; axis < steps.length; axis++) {
      axes.add(new Region.Axis(region.axes().get(axis).count(), dot(steps[axis], strides)));
    }
    return Region.of(offset + dot(start, strides), axes);
  }

  static long dot(long[] positions, long[] strides) {
    long sum = 0;
    for (int dim = 0; dim < positions.length; dim++) {
      sum += positions[dim] * strides[dim];
    }
    return sum;
  }

  private long reach(int axis, int dim) {
    return (region.axes().get(axis).count() - 1) * steps[axis][dim];
  }
}
