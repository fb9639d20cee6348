package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.op.Operands;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * What Resize does to one axis. Sizes may be {@link Shape#UNKNOWN}.
 *
 * @param length the output's size before rounding, which sets the scale of the coordinates
 * @param scale the node's own for this axis, or NaN if it gives sizes
 */
record ResizedAxis(int axis, long input, long output, double length, double scale) {
  private static final int SIZES = 3;
  private static final int SCALES_INPUT_SINCE = 9;

  /** Returns the axes that the node lists, in the order of its roi, scales and sizes. */
  static List<ResizedAxis> of(Operands operands) {
    Shape x = operands.shape(0);
    int[] axes =
        Arrays.stream(
                operands
                    .attributes()
                    .findInts("axes")
                    .orElse(LongStream.range(0, x.rank()).toArray()))
            .mapToInt(x::axis)
            .toArray();
    if (Arrays.stream(axes).distinct().count() < axes.length) {
      throw operands.invalid("an axis is listed twice in " + Arrays.toString(axes));
    }
    if (operands.opset() < SCALES_INPUT_SINCE) {
      List<Float> scales = statedScales(operands);
      Tensor given = Tensor.of(scales.stream().mapToDouble(Float::doubleValue).toArray());
      return scaled(x, axes, checked(operands, given, axes.length, /* areScales= */ true));
    }
    try {
      int scales = operands.opset() < 11 ? 1 : 2;
      boolean hasScales = operands.has(scales) && operands.floating(scales).shape().size() > 0;
      boolean hasSizes = operands.has(SIZES) && operands.integer(SIZES).shape().size() > 0;
      if (hasScales == hasSizes) {
        throw operands.invalid("exactly one of the inputs scales and sizes must be given");
      }
      Tensor given =
          checked(operands, operands.known(hasScales ? scales : SIZES), axes.length, hasScales);
      return hasScales ? scaled(x, axes, given) : sized(operands, axes, given);
    } catch (NotYetKnownException _) {
      return Arrays.stream(axes).mapToObj(axis -> open(x, axis)).toList();
    }
  }

  /** Upsample began as an op for two-dimensional images. */
  private static List<Float> statedScales(Operands operands) {
    Attributes attributes = operands.attributes();
    return operands.opset() < 7 && !attributes.has("scales")
        ? List.of(1f, 1f, attributes.getFloat("height_scale"), attributes.getFloat("width_scale"))
        : attributes.getFloats("scales");
  }

  private static Tensor checked(Operands operands, Tensor given, int count, boolean areScales) {
    if (given.size() != count
        || !Arrays.stream(given.toDoubleArray()).allMatch(v -> areScales ? v > 0 : v >= 0)) {
      throw operands.invalid(
          "%s must be %d positive values for an input of shape %s, but is %s"
              .formatted(areScales ? "scales" : "sizes", count, operands.shape(0), given));
    }
    return given;
  }

  private static List<ResizedAxis> scaled(Shape x, int[] axes, Tensor scales) {
    List<ResizedAxis> resized = new ArrayList<>();
    for (int axis : axes) {
      double scale = scales.getDouble(resized.size());
      long input = x.dimOrUnknown(axis);
      // The product is rounded as the scale was, so that 10 elements times 0.7 give 7 and not 6.
      double length = scale % 1 == 0 ? input * scale : (float) (input * scale);
      resized.add(
          input == Shape.UNKNOWN
              ? open(x, axis)
              : new ResizedAxis(axis, input, (long) length, length, scale));
    }
    return resized;
  }

  private static List<ResizedAxis> sized(Operands operands, int[] axes, Tensor sizes) {
    Shape x = operands.shape(0);
    String policy = operands.attributes().getString("keep_aspect_ratio_policy", "stretch");
    DoubleStream ratios =
        IntStream.range(0, axes.length).mapToDouble(i -> sizes.getDouble(i) / x.dim(axes[i]));
    OptionalDouble common =
        switch (policy) {
          case "stretch" -> OptionalDouble.empty();
          case "not_larger" -> ratios.min();
          case "not_smaller" -> ratios.max();
          default -> throw operands.invalid("keep_aspect_ratio_policy '" + policy + "' is unknown");
        };
    List<ResizedAxis> resized = new ArrayList<>();
    for (int axis : axes) {
      long input = x.dimOrUnknown(axis);
      double length =
          common.isPresent() ? common.getAsDouble() * input : sizes.getDouble(resized.size());
      if (input == 0 && length > 0) {
        throw operands.invalid("cannot enlarge the empty axis " + axis + " of shape " + x);
      }
      resized.add(new ResizedAxis(axis, input, Math.round(length), length, Double.NaN));
    }
    return resized;
  }

  private static ResizedAxis open(Shape x, int axis) {
    return new ResizedAxis(axis, x.dimOrUnknown(axis), Shape.UNKNOWN, Double.NaN, Double.NaN);
  }
}
