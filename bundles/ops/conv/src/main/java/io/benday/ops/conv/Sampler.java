package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.op.Operands;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Resize's rules for where each output position lies in the input, and what it reads there. */
final class Sampler {
  /** The share that one position along an axis has in another. */
  record Weight(int position, double share) {}

  private enum Mode {
    NEAREST,
    LINEAR,
    CUBIC
  }

  private enum Coordinates {
    HALF_PIXEL,
    HALF_PIXEL_SYMMETRIC,
    PYTORCH_HALF_PIXEL,
    ALIGN_CORNERS,
    ASYMMETRIC,
    TF_HALF_PIXEL_FOR_NN,
    TF_CROP_AND_RESIZE
  }

  private enum Rounding {
    ROUND_PREFER_FLOOR,
    ROUND_PREFER_CEIL,
    FLOOR,
    CEIL
  }

  /** Below this, a float holds every multiple of one half. */
  private static final long EXACT_HALVES = 1 << 23;

  private final Operands operands;
  private final Mode mode;
  private final Coordinates coordinates;
  private final Rounding rounding;

  /** Opset 10 has no attributes for coordinates or rounding, and rules of its own for both. */
  private final boolean isOpset10;

  Sampler(Operands operands) {
    this.operands = operands;
    isOpset10 = operands.opset() < 11;
    boolean isBilinear =
        isOpset10 && operands.attributes().getString("mode", "").equals("bilinear");
    mode = isBilinear ? Mode.LINEAR : choice(operands, "mode", Mode.NEAREST);
    coordinates =
        choice(
            operands,
            "coordinate_transformation_mode",
            isOpset10 ? Coordinates.ASYMMETRIC : Coordinates.HALF_PIXEL);
    rounding =
        choice(operands, "nearest_mode", isOpset10 ? Rounding.FLOOR : Rounding.ROUND_PREFER_FLOOR);
  }

  private static <E extends Enum<E>> E choice(Operands operands, String name, E fallback) {
    String chosen = operands.attributes().getString(name, fallback.name());
    E[] choices = fallback.getDeclaringClass().getEnumConstants();
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(chosen))
        .findFirst()
        .orElseThrow(
            () ->
                operands.invalid(
                    "attribute '%s' must be one of %s, but is '%s'"
                        .formatted(
                            name, Arrays.toString(choices).toLowerCase(Locale.ROOT), chosen)));
  }

  boolean interpolates() {
    return mode != Mode.NEAREST;
  }

  /**
   * What each position of the output reads along one axis. One that reads nothing lies outside the
   * input, and takes the extrapolation value.
   */
  record Sampling(int axis, List<List<Weight>> reads) {}

  /** Returns the sampling of each axis that changes. */
  List<Sampling> samplings() {
    List<ResizedAxis> axes = ResizedAxis.of(operands);
    boolean crops = coordinates == Coordinates.TF_CROP_AND_RESIZE;
    double[] roi = crops ? operands.known(1).toDoubleArray() : new double[0];
    if (crops && roi.length != 2 * axes.size()) {
      throw operands.invalid(
          "roi must have %d values, but has %d".formatted(2 * axes.size(), roi.length));
    }
    List<Sampling> samplings = new ArrayList<>();
    for (int i = 0; i < axes.size(); i++) {
      ResizedAxis axis = axes.get(i);
      double start = crops ? roi[i] : 0;
      double end = crops ? roi[axes.size() + i] : 1;
      if (axis.input() == Shape.UNKNOWN || axis.output() == Shape.UNKNOWN) {
        throw new NotYetKnownException("the size of a resized axis");
      }
      if (axis.length() == axis.input() && start == 0 && end == 1) {
        continue;
      }
      List<List<Weight>> reads = new ArrayList<>();
      for (long position = 0; position < axis.output(); position++) {
        double at = locate(axis, position, start, end);
        boolean outside = crops && (at < 0 || at > axis.input() - 1);
        reads.add(outside ? List.of() : interpolates() ? around(axis, at) : nearest(axis, at));
      }
      samplings.add(new Sampling(axis.axis(), reads));
    }
    return samplings;
  }

  private double locate(ResizedAxis axis, long position, double start, double end) {
    double input = axis.input();
    double length = axis.length();
    double centre = unscaled(axis, position + 0.5);
    return switch (coordinates) {
      case HALF_PIXEL -> centre - 0.5;
      case HALF_PIXEL_SYMMETRIC -> centre - 0.5 + input / 2 * (1 - axis.output() / length);
      case PYTORCH_HALF_PIXEL -> axis.output() > 1 ? centre - 0.5 : 0;
      case ALIGN_CORNERS -> axis.output() > 1 ? position * (input - 1) / (length - 1) : 0;
      case ASYMMETRIC -> unscaled(axis, (double) position);
      case TF_HALF_PIXEL_FOR_NN -> centre;
      case TF_CROP_AND_RESIZE ->
          (input - 1)
              * (axis.output() > 1
                  ? start + position * (end - start) / (axis.output() - 1)
                  : (start + end) / 2);
    };
  }

  /**
   * A position halfway between two elements must come out exactly so. With sizes it is enough to
   * divide last. A scale such as 1.3 is inexact, so the quotient is rounded as the scale was.
   */
  private double unscaled(ResizedAxis axis, double position) {
    double exact = position * axis.input() / axis.length();
    boolean isInexact = !Double.isNaN(axis.scale()) && axis.scale() % 1 != 0;
    return isInexact && !interpolates() && axis.input() < EXACT_HALVES
        ? (float) (position / axis.scale())
        : exact;
  }

  private List<Weight> nearest(ResizedAxis axis, double at) {
    double rounded =
        switch (isOpset10 && axis.length() < axis.input() ? Rounding.CEIL : rounding) {
          case ROUND_PREFER_FLOOR -> Math.ceil(at - 0.5);
          case ROUND_PREFER_CEIL -> Math.floor(at + 0.5);
          case FLOOR -> Math.floor(at);
          case CEIL -> Math.ceil(at);
        };
    return List.of(new Weight(clamp(axis, (long) rounded), 1));
  }

  /** Antialiasing widens the filter by as much as the axis shrinks. */
  private List<Weight> around(ResizedAxis axis, double at) {
    Attributes attributes = operands.attributes();
    double width =
        attributes.getFlag("antialias", false) ? Math.max(1, axis.input() / axis.length()) : 1;
    boolean excludeOutside = attributes.getFlag("exclude_outside", false);
    double a = attributes.getFloat("cubic_coeff_a", -0.75f);
    double radius = width * (mode == Mode.LINEAR ? 1 : 2);
    List<Weight> weights = new ArrayList<>();
    for (long source = (long) Math.ceil(at - radius); source <= at + radius; source++) {
      double distance = Math.abs(source - at) / width;
      double share = mode == Mode.LINEAR ? 1 - distance : cubic(distance, a);
      if (share != 0 && !(excludeOutside && clamp(axis, source) != source)) {
        weights.add(new Weight(clamp(axis, source), share));
      }
    }
    double total = weights.stream().mapToDouble(Weight::share).sum();
    return weights.stream().map(each -> new Weight(each.position, each.share / total)).toList();
  }

  /** The cubic convolution kernel, for a distance of at most 2. */
  private static double cubic(double distance, double a) {
    return distance <= 1
        ? ((a + 2) * distance - (a + 3)) * distance * distance + 1
        : a * (((distance - 5) * distance + 8) * distance - 4);
  }

  private static int clamp(ResizedAxis axis, long position) {
    return Math.clamp(position, 0, Math.toIntExact(axis.input() - 1));
  }
}
