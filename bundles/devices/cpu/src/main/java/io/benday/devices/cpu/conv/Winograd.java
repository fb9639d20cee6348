package io.benday.devices.cpu.conv;

import io.benday.devices.cpu.loops.LinearMap;
import io.benday.devices.cpu.loops.Simd;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Winograd's F(m, 3), which gets m outputs of a three-tap filter from m + 2 products. Along both
 * axes, that saves a 3x3 convolution 2.25 or 4 times in multiplications. Inputs and filter are each
 * mapped to factors, and the factors' products to the outputs.
 */
record Winograd(
    LinearMap input,
    LinearMap filter,
    LinearMap output,
    LinearMap filterBack,
    LinearMap outputBack) {
  static final int TAPS = 3;

  /** Interpolates at 0, 1, -1 and infinity. */
  private static final Winograd TWO =
      of(
          new float[][] {{1, 0, -1, 0}, {0, 1, 1, 0}, {0, -1, 1, 0}, {0, 1, 0, -1}},
          new float[][] {{1, 0, 0}, {0.5f, 0.5f, 0.5f}, {0.5f, -0.5f, 0.5f}, {0, 0, 1}},
          new float[][] {{1, 1, 1, 0}, {0, 1, -1, -1}});

  /**
   * Interpolates at 2 and -2 as well. Its rounding error is about ten times the direct method's.
   */
  private static final Winograd FOUR =
      of(
          new float[][] {
            {4, 0, -5, 0, 1, 0},
            {0, -4, -4, 1, 1, 0},
            {0, 4, -4, -1, 1, 0},
            {0, -2, -1, 2, 1, 0},
            {0, 2, -1, -2, 1, 0},
            {0, 4, 0, -5, 0, 1}
          },
          new float[][] {
            {1f / 4, 0, 0},
            {-1f / 6, -1f / 6, -1f / 6},
            {-1f / 6, 1f / 6, -1f / 6},
            {1f / 24, 1f / 12, 1f / 6},
            {1f / 24, -1f / 12, 1f / 6},
            {0, 0, 1}
          },
          new float[][] {
            {1, 1, 1, 1, 1, 0}, {0, 1, -1, 2, -2, 0}, {0, 1, 1, 4, 4, 0}, {0, 1, -1, 8, -8, 1}
          });

  // A rough model of the time, in cycles for each float.
  private static final double MULTIPLY = 1 / (1.25 * Simd.TILES.lanes());
  private static final double STREAM_WEIGHTS = 0.6;
  private static final double PACK_WEIGHTS = 1.2;
  private static final double COPY_PATCHES = 0.3;
  private static final double TRANSFORM = 1;

  /** The factors take more memory than the weights, so a small gain is not worth it. */
  private static final double WORTHWHILE = 0.85;

  private static Winograd of(float[][] input, float[][] filter, float[][] output) {
    LinearMap filterMap = new LinearMap(filter);
    LinearMap outputMap = new LinearMap(output);
    return new Winograd(
        new LinearMap(input), filterMap, outputMap, filterMap.transposed(), outputMap.transposed());
  }

  /**
   * Returns the form that is quickest for a convolution, if one is quicker than the direct method.
   */
  static Optional<Winograd> cheapest(Geometry geometry, Bank bank, boolean constant) {
    Predicate<Geometry.Axis> plain =
        axis -> axis.kernel() == TAPS && axis.stride() == 1 && axis.dilation() == 1;
    if (bank.groups() > 1
        || Math.min(bank.channels(), bank.filters()) < Simd.TILES.lanes()
        || !(plain.test(geometry.x()) && plain.test(geometry.y()))
        || !(geometry.z().isPointwise() && geometry.z().input() == 1)) {
      return Optional.empty();
    }
    double pairs = (double) bank.channels() * bank.filters();
    double weights = pairs * (constant ? STREAM_WEIGHTS : PACK_WEIGHTS);
    double pixels = (double) geometry.images() * geometry.outputPixels();
    double direct =
        bank.taps() * (weights + pixels * (pairs * MULTIPLY + bank.channels() * COPY_PATCHES));
    double perBlock = pairs * MULTIPLY + (bank.channels() + bank.filters()) * TRANSFORM;
    ToDoubleFunction<Winograd> cycles =
        form -> form.planes() * (weights + form.blocks(geometry) * perBlock);
    return Stream.of(TWO, FOUR)
        .min(Comparator.comparingDouble(cycles))
        .filter(form -> cycles.applyAsDouble(form) < WORTHWHILE * direct);
  }

  /** Returns the side of a block of the result. */
  int side() {
    return output.outputs();
  }

  /** Returns the side of the block of the input that it is made from. */
  int span() {
    return input.inputs();
  }

  /** Returns the factors that a block has for each channel. */
  int planes() {
    return span() * span();
  }

  int blocks(Geometry geometry) {
    return geometry.images()
        * Math.ceilDiv(geometry.y().output(), side())
        * Math.ceilDiv(geometry.x().output(), side());
  }
}
