package io.benday.ops.quantise;

import io.benday.op.Operands;
import io.benday.op.Window;
import io.benday.tensor.Shape;
import java.util.stream.IntStream;

/** The shapes of quantised convolutions and pools. Some may have their channels last. */
final class Images {
  private Images() {}

  /** Returns the shape of the first input, as [batch, channels, spatial axes...]. */
  static Shape input(Operands operands) {
    Shape x = operands.shape(0);
    if (x.rank() < 3) {
      throw operands.invalid(
          "the input needs a batch, channels and a spatial axis, but has shape " + x);
    }
    return hasChannelsLast(operands)
        ? x.slice(0, 1).concat(x.slice(x.rank() - 1, x.rank())).concat(x.slice(1, x.rank() - 1))
        : x;
  }

  static long[] spatial(Shape images) {
    return images.slice(2, images.rank()).dimsOrUnknown();
  }

  /** Returns the shape of a result with one element for each channel and window. */
  static Shape output(Operands operands, long channels, Window window) {
    return output(
        operands, channels, IntStream.range(0, window.rank()).mapToLong(window::output).toArray());
  }

  static Shape output(Operands operands, long channels, long[] spatial) {
    Shape batch = operands.shape(0).slice(0, 1);
    return hasChannelsLast(operands)
        ? batch.concat(Shape.of(spatial)).concat(Shape.of(channels))
        : batch.concat(Shape.of(channels)).concat(Shape.of(spatial));
  }

  /** Checks that the weights at an input fit the images, and returns their window. */
  static Window convolutionWindow(Operands operands, int weights) {
    Shape x = input(operands);
    Shape w = operands.shape(weights);
    long groups = operands.attributes().getInt("group", 1);
    if (groups < 1
        || w.rank() != x.rank()
        || (w.isStatic()
            && (w.dim(0) % groups != 0 || !Shape.mayEqual(x.dimOrUnknown(1), w.dim(1) * groups)))) {
      throw operands.invalid(
          "weights of shape %s do not fit an input of shape %s with group=%d"
              .formatted(w, x, groups));
    }
    Shape stated = Shape.of(operands.attributes().findInts("kernel_shape").orElse(spatial(w)));
    if (!stated.isCompatibleWith(Shape.of(spatial(w)))) {
      throw operands.invalid(
          "kernel_shape %s does not fit weights of shape %s".formatted(stated, w));
    }
    return Window.of(operands.attributes(), spatial(x), spatial(w));
  }

  static Shape convolved(Operands operands, int weights) {
    Window window = convolutionWindow(operands, weights);
    return output(operands, operands.shape(weights).dimOrUnknown(0), window);
  }

  /** Checks an optional input that holds one number, or one for each filter of the weights. */
  static void requirePerFilter(Operands operands, int input, int weights) {
    if (operands.has(input)
        && operands.type(input).isStatic()
        && operands.type(weights).isStatic()) {
      long count = operands.shape(input).size();
      if (count != 1 && count != operands.shape(weights).dim(0)) {
        throw operands.invalid(
            "input %d must hold one number, or one for each filter of %s, but is %s"
                .formatted(input, operands.shape(weights), operands.type(input)));
      }
    }
  }

  private static boolean hasChannelsLast(Operands operands) {
    return operands.attributes().getFlag("channels_last", false);
  }
}
