package io.benday.ops.conv;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.Window;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The shapes and arithmetic of a convolution and of its two gradients.
 *
 * @param input of shape [batch, channels, spatial axes...]
 * @param weights of shape [filters, channels / groups, kernel axes...]
 */
record Convolution(Shape input, Shape weights, long groups, Window window) {
  /** Checks that the shapes and the attributes fit one another. */
  static Convolution of(Attributes attributes, Shape input, Shape weights) {
    Shape x = input.isRanked() ? input : Shape.ofRank(weights.rank());
    Shape w = weights.isRanked() ? weights : Shape.ofRank(input.rank());
    long groups = groups(attributes);
    long filters = w.rank() == x.rank() ? w.dimOrUnknown(0) : 0;
    long[] spatial = Images.spatial(x);
    if (w.rank() != x.rank()
        || (filters != Shape.UNKNOWN && filters % groups != 0)
        || (w.dimOrUnknown(1) != Shape.UNKNOWN
            && !Shape.mayEqual(x.dimOrUnknown(1), w.dim(1) * groups))) {
      throw new InvalidModelException(
          ("weights of shape %s do not fit an input of shape %s with group=%d: they must be"
                  + " [a multiple of group, the input's channels / group, kernel axes...]")
              .formatted(weights, input, groups));
    }
    return new Convolution(
        x, w, groups, Window.of(attributes.without("ceil_mode"), spatial, kernel(attributes, w)));
  }

  static long groups(Attributes attributes) {
    long groups = attributes.getInt("group", 1);
    if (groups < 1) {
      throw new InvalidModelException("attribute 'group' must be positive, but is " + groups);
    }
    return groups;
  }

  static long[] kernel(Attributes attributes, Shape weights) {
    long[] actual = Images.spatial(weights);
    long[] stated = attributes.findInts("kernel_shape").orElse(actual);
    if (!Shape.of(stated).isCompatibleWith(Shape.of(actual))) {
      throw new InvalidModelException(
          "kernel_shape %s does not fit weights of shape %s".formatted(Shape.of(stated), weights));
    }
    return Shape.of(actual).isStatic() ? actual : stated;
  }

  Shape output() {
    return Images.windowed(input, weights.dimOrUnknown(0), window);
  }

  /** Adds the convolution of x with w to y. */
  void forward(double[] x, double[] w, double[] y, Invocation call) {
    forEachColumn(
        call,
        column -> {
          column.gather(x);
          for (int filter = 0; filter < column.filters; filter++) {
            addScaled(
                w[column.weight(filter)],
                column.values,
                0,
                y,
                column.output(filter),
                column.values.length);
          }
        });
  }

  double[] inputGradient(double[] dy, double[] w, Invocation call) {
    double[] dx = new double[Math.toIntExact(input.size())];
    forEachColumn(
        call,
        column -> {
          Arrays.fill(column.values, 0);
          for (int filter = 0; filter < column.filters; filter++) {
            addScaled(
                w[column.weight(filter)],
                dy,
                column.output(filter),
                column.values,
                0,
                column.values.length);
          }
          column.scatterAdd(dx);
        });
    return dx;
  }

  double[] weightGradient(double[] dy, double[] x, Invocation call) {
    double[] dw = new double[Math.toIntExact(weights.size())];
    forEachColumn(
        call,
        column -> {
          column.gather(x);
          for (int filter = 0; filter < column.filters; filter++) {
            dw[column.weight(filter)] += dot(column.values, dy, column.output(filter));
          }
        });
    return dw;
  }

  private static void addScaled(
      double factor, double[] source, int from, double[] target, int to, int count) {
    for (int i = 0; i < count; i++) {
      target[to + i] += factor * source[from + i];
    }
  }

  private static double dot(double[] whole, double[] other, int from) {
    double sum = 0;
    for (int i = 0; i < whole.length; i++) {
      sum += whole[i] * other[from + i];
    }
    return sum;
  }

  private void forEachColumn(Invocation call, Consumer<Column> action) {
    Taps taps = new Taps(window);
    int channels = (int) input.dim(1);
    int channelsPerGroup = (int) weights.dim(1);
    int filters = (int) weights.dim(0);
    Column column =
        new Column(taps.windows(), (int) (filters / groups), channelsPerGroup * taps.count());
    for (int tap = 0; tap < taps.count(); tap++) {
      column.sources = taps.sources(tap);
      for (int image = 0; image < input.dim(0); image++) {
        for (int channel = 0; channel < channels; channel++) {
          call.checkCancelled();
          int filter = channel / channelsPerGroup * column.filters;
          column.channelStart = (image * channels + channel) * taps.inputSize();
          column.firstOutput = (image * filters + filter) * taps.windows();
          column.firstWeight =
              filter * column.filterSize + channel % channelsPerGroup * taps.count() + tap;
          action.accept(column);
        }
      }
    }
  }

  /**
   * What one tap sees of one channel of one image, in each window. It meets one weight and one
   * output channel for each filter of its group.
   */
  private static final class Column {
    final double[] values;
    final int filters;
    final int filterSize;
    int[] sources = {};
    int channelStart;
    int firstWeight;
    int firstOutput;

    Column(int windows, int filters, int filterSize) {
      this.values = new double[windows];
      this.filters = filters;
      this.filterSize = filterSize;
    }

    int weight(int filter) {
      return firstWeight + filter * filterSize;
    }

    int output(int filter) {
      return firstOutput + filter * values.length;
    }

    void gather(double[] x) {
      for (int i = 0; i < values.length; i++) {
        values[i] = sources[i] == Taps.PADDING ? 0 : x[channelStart + sources[i]];
      }
    }

    void scatterAdd(double[] dx) {
      for (int i = 0; i < values.length; i++) {
        if (sources[i] != Taps.PADDING) {
          dx[channelStart + sources[i]] += values[i];
        }
      }
    }
  }
}
