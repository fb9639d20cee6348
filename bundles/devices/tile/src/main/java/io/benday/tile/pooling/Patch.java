package io.benday.tile.pooling;

import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tile.Target;
import io.benday.tile.reduce.Block;
import io.benday.tile.reduce.ReduceCycles;
import java.util.stream.IntStream;

/**
 * A block of windows, and a block of the input that has all their elements. Both are of {@code
 * [channels, spatial...]}, so the window's axis i is their axis i + 1.
 */
record Patch(Window window, Block windows, Block input) {
  interface Visitor {
    /**
     * Takes one window of one channel.
     *
     * @param number its position in the block of windows
     * @param taps the positions of its elements in the block of the input, in row-major order
     * @param withPads how many elements it has, if the padding that was asked for counts
     */
    void visit(int number, int[] taps, long withPads);
  }

  static Patch ofWindows(Window window, Block windows) {
    Block input = windows;
    for (int axis = 0; axis < window.rank(); axis++) {
      long from = start(window, axis, windows.from(axis + 1));
      long to = start(window, axis, windows.to(axis + 1) - 1) + extent(window, axis);
      from = Math.clamp(from, 0, window.input(axis));
      input = input.with(axis + 1, from, Math.clamp(to, from, window.input(axis)));
    }
    return new Patch(window, windows, input);
  }

  /** Returns the windows that reach into a block of the input. Their input includes that block. */
  static Patch reaching(Window window, Block block) {
    Block windows = block;
    for (int axis = 0; axis < window.rank(); axis++) {
      long stride = window.stride(axis);
      long pad = window.padBefore(axis);
      long from = Math.ceilDiv(block.from(axis + 1) + pad - extent(window, axis) + 1, stride);
      long to = Math.ceilDiv(block.to(axis + 1) + pad, stride);
      from = Math.clamp(from, 0, window.output(axis));
      windows = windows.with(axis + 1, from, Math.clamp(to, from, window.output(axis)));
    }
    Block input = ofWindows(window, windows).input;
    for (int axis = 1; axis < block.rank(); axis++) {
      input =
          input.with(
              axis,
              Math.min(input.from(axis), block.from(axis)),
              Math.max(input.to(axis), block.to(axis)));
    }
    return new Patch(window, windows, input);
  }

  private static long start(Window window, int axis, long number) {
    return number * window.stride(axis) - window.padBefore(axis);
  }

  private static long extent(Window window, int axis) {
    return (window.kernel(axis) - 1) * window.dilation(axis) + 1;
  }

  void forEachWindow(Visitor visitor) {
    for (int number = 0; number < windows.size(); number++) {
      long[] place = placeOf(windows, number);
      int[] taps = {(int) (place[0] - input.from(0))};
      long withPads = 1;
      for (int axis = 0; axis < window.rank(); axis++) {
        long start = start(window, axis, place[axis + 1]);
        taps = refine(taps, axis, start);
        withPads *= tapsBefore(axis, start, window.input(axis) + window.padAfter(axis));
      }
      visitor.visit(number, taps, withPads);
    }
  }

  /** Takes the taps over the axes so far to one more axis. */
  private int[] refine(int[] taps, int axis, long start) {
    long first = tapsBefore(axis, start, 0);
    int count = (int) (tapsBefore(axis, start, window.input(axis)) - first);
    int[] refined = new int[taps.length * count];
    for (int i = 0; i < refined.length; i++) {
      long at = start + (first + i % count) * window.dilation(axis) - input.from(axis + 1);
      refined[i] = taps[i / count] * input.length(axis + 1) + (int) at;
    }
    return refined;
  }

  private long tapsBefore(int axis, long start, long end) {
    return Math.clamp(Math.ceilDiv(end - start, window.dilation(axis)), 0, window.kernel(axis));
  }

  /** Returns the coordinates of a block's element. */
  static long[] placeOf(Block block, int position) {
    long[] place = new long[block.rank()];
    for (int axis = place.length - 1, rest = position; axis >= 0; axis--) {
      place[axis] = block.from(axis) + rest % block.length(axis);
      rest /= block.length(axis);
    }
    return place;
  }

  /** Returns the tap of the first maximum, or -1 if there is none. NaN is the greatest. */
  static int firstMaximum(double[] x, int[] taps) {
    int best = -1;
    for (int tap : taps) {
      if (best < 0 || (!Double.isNaN(x[best]) && (x[tap] > x[best] || Double.isNaN(x[tap])))) {
        best = tap;
      }
    }
    return best;
  }

  /** A window is a reduction with a row for each tap, and neighbouring windows share a vector. */
  long cycles(Target target, DataType type, Pool pool) {
    long taps =
        IntStream.range(0, window.rank()).mapToLong(window::kernel).reduce(1, (a, b) -> a * b);
    long vectors = ReduceCycles.vectors(target, type, windows.size());
    boolean plain = pool == Pool.MAX || pool.averages();
    return ReduceCycles.of(
        vectors,
        vectors * taps,
        vectors * taps,
        plain ? ReduceCycles.PLAIN : ReduceCycles.COMPOUND);
  }
}
