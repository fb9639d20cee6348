package io.benday.ops.vision;

import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.stream.IntStream;

/** Where the taps of a sliding window lie. Taps and windows are numbered in row-major order. */
record Patches(Window window) {
  /** Returns the number of windows along each axis. */
  Shape layout() {
    return Shape.of(IntStream.range(0, window.rank()).mapToLong(window::output).toArray());
  }

  Shape kernel() {
    return Shape.of(IntStream.range(0, window.rank()).mapToLong(window::kernel).toArray());
  }

  /** Returns int64 [taps, windows, axes]: each tap's coordinates, which may lie in the padding. */
  Tensor coordinates() {
    long[] layout = layout().dims();
    long windows = layout().size();
    int rank = window.rank();
    Tensor coordinates =
        Tensor.zeros(TensorType.of(DataType.INT64, kernel().size(), windows, rank));
    for (long point = 0; point < coordinates.size() / rank; point++) {
      long tap = point / windows;
      long place = point % windows;
      for (int axis = rank - 1; axis >= 0; axis--) {
        long start = place % layout[axis] * window.stride(axis) - window.padBefore(axis);
        coordinates.setLong(
            point * rank + axis, start + tap % window.kernel(axis) * window.dilation(axis));
        tap /= window.kernel(axis);
        place /= layout[axis];
      }
    }
    return coordinates;
  }

  /** Returns where each tap of each window lies in a flattened channel, or else the stand-in. */
  long[] positions(long padding) {
    Tensor coordinates = coordinates();
    long[] positions = new long[Math.toIntExact(coordinates.size() / window.rank())];
    long next = 0;
    for (int point = 0; point < positions.length; point++) {
      long position = 0;
      boolean inside = true;
      for (int axis = 0; axis < window.rank(); axis++) {
        long at = coordinates.getLong(next++);
        inside &= at >= 0 && at < window.input(axis);
        position = position * window.input(axis) + at;
      }
      positions[point] = inside ? position : padding;
    }
    return positions;
  }
}
