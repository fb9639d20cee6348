package io.benday.ops.conv;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.Window;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import java.util.Arrays;

/** The shapes and arithmetic of a window that slides over each channel alone. */
record Pooling(Shape input, Window window) {
  static final int NOWHERE = -1;

  static Pooling of(Attributes attributes, Shape input) {
    long[] kernel = attributes.getInts("kernel_shape");
    if (Arrays.stream(kernel).anyMatch(size -> size < 1)) {
      throw new InvalidModelException(
          "attribute 'kernel_shape' must be positive, but is " + Arrays.toString(kernel));
    }
    Shape x = input.isRanked() ? input : Shape.ofRank(Images.FIRST_SPATIAL_AXIS + kernel.length);
    return new Pooling(x, Window.of(attributes, Images.spatial(x), kernel));
  }

  /** Returns the attributes of the one window that covers a whole channel. */
  static Attributes global(Shape input) {
    return Attributes.NONE.with("kernel_shape", Shape.of(Images.spatial(input)).dims());
  }

  static TensorType globalOutput(TensorType input) {
    return TensorType.inferring(
        input.dataType(),
        () -> {
          long[] ones = Arrays.stream(Images.spatial(input.shape())).map(_ -> 1).toArray();
          return input.shape().slice(0, Images.FIRST_SPATIAL_AXIS).concat(Shape.of(ones));
        });
  }

  Shape output() {
    return Images.windowed(input, input.dimOrUnknown(1), window);
  }

  /**
   * Returns the flat index in x of each window's first maximum, or {@link #NOWHERE} if the window
   * holds only padding. NaN counts as the greatest.
   */
  int[] maxima(double[] x, Invocation call) {
    int[] best = new int[Math.toIntExact(output().size())];
    Arrays.fill(best, NOWHERE);
    forEachTap(
        call,
        (from, to) -> {
          if (best[to] == NOWHERE || (!(x[from] <= x[best[to]]) && !Double.isNaN(x[best[to]]))) {
            best[to] = from;
          }
        });
    return best;
  }

  double[] average(double[] x, boolean countPads, Invocation call) {
    double[] y = new double[Math.toIntExact(output().size())];
    forEachTap(call, (from, to) -> y[to] += x[from]);
    return dividedByCoverage(y, countPads);
  }

  double[] averageGradient(double[] dy, boolean countPads, Invocation call) {
    double[] shares = dividedByCoverage(dy, countPads);
    double[] dx = new double[Math.toIntExact(input.size())];
    forEachTap(call, (from, to) -> dx[from] += shares[to]);
    return dx;
  }

  private double[] dividedByCoverage(double[] perWindow, boolean countPads) {
    int[] coverage = new Taps(window).coverage(countPads);
    double[] result = new double[perWindow.length];
    Arrays.setAll(result, i -> perWindow[i] / Math.max(1, coverage[i % coverage.length]));
    return result;
  }

  private interface Link {
    void visit(int inputIndex, int outputIndex);
  }

  /** Visits the input elements of each window in row-major order, leaving padding out. */
  private void forEachTap(Invocation call, Link link) {
    Taps taps = new Taps(window);
    long channels = input.size(0, Images.FIRST_SPATIAL_AXIS);
    for (int tap = 0; tap < taps.count(); tap++) {
      call.checkCancelled();
      int[] sources = taps.sources(tap);
      for (int channel = 0; channel < channels; channel++) {
        for (int i = 0; i < sources.length; i++) {
          if (sources[i] != Taps.PADDING) {
            link.visit(channel * taps.inputSize() + sources[i], channel * sources.length + i);
          }
        }
      }
    }
  }
}
