package io.benday.ops.conv;

import io.benday.op.Window;
import io.benday.tensor.Shape;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * A window's geometry over one flattened channel. A tap is one position within the kernel; taps and
 * windows are numbered in row-major order. Kernels loop over taps, and so serve any number of axes.
 */
final class Taps {
  static final int PADDING = -1;

  private final Window window;
  private final int count;
  private final int inputSize;
  private final int windows;

  Taps(Window window) {
    this.window = window;
    this.count = volume(window::kernel);
    this.inputSize = volume(window::input);
    this.windows = volume(window::output);
  }

  private int volume(IntToLongFunction size) {
    return Math.toIntExact(
        Shape.of(IntStream.range(0, window.rank()).mapToLong(size).toArray()).size());
  }

  int count() {
    return count;
  }

  int inputSize() {
    return inputSize;
  }

  int windows() {
    return windows;
  }

  /** Returns where a tap of each window lies in the channel, or {@link #PADDING}. */
  int[] sources(int tap) {
    int[] sources = {0};
    int tapsPerStep = count;
    for (int axis = 0; axis < window.rank(); axis++) {
      tapsPerStep /= (int) window.kernel(axis);
      long tapOnAxis = tap / tapsPerStep % window.kernel(axis);
      int outputs = (int) window.output(axis);
      int[] refined = new int[sources.length * outputs];
      for (int i = 0; i < refined.length; i++) {
        int outer = sources[i / outputs];
        long at = position(axis, i % outputs, tapOnAxis);
        boolean inside = outer != PADDING && at >= 0 && at < window.input(axis);
        refined[i] = inside ? (int) (outer * window.input(axis) + at) : PADDING;
      }
      sources = refined;
    }
    return sources;
  }

  /**
   * Returns how many taps of each window lie in the input, or in the input and its pads. What
   * {@code ceil_mode} adds beyond the pads never counts.
   */
  int[] coverage(boolean withPads) {
    int[] counts = {1};
    for (int axis = 0; axis < window.rank(); axis++) {
      long from = withPads ? -window.padBefore(axis) : 0;
      long to = window.input(axis) + (withPads ? window.padAfter(axis) : 0);
      int outputs = (int) window.output(axis);
      int[] refined = new int[counts.length * outputs];
      for (int i = 0; i < refined.length; i++) {
        for (long tap = 0; tap < window.kernel(axis); tap++) {
          long at = position(axis, i % outputs, tap);
          refined[i] += at >= from && at < to ? counts[i / outputs] : 0;
        }
      }
      counts = refined;
    }
    return counts;
  }

  private long position(int axis, long output, long tap) {
    return output * window.stride(axis) + tap * window.dilation(axis) - window.padBefore(axis);
  }
}
