package io.benday.devices.cpu.conv;

import static io.benday.devices.cpu.loops.Winograd.INPUTS;
import static io.benday.devices.cpu.loops.Winograd.OUTPUTS;
import static io.benday.devices.cpu.loops.Winograd.TAPS;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.TileEnd;
import io.benday.devices.cpu.loops.Winograd;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.Target;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * A 3x3 convolution with a quarter of the multiplications. Each 6x6 block of the image and each
 * filter is {@linkplain Winograd transformed} into 36 factors; 36 matrix products sum over the
 * channels; and each block's 36 sums are transformed into 4x4 pixels of the result. Rounding error
 * is about ten times the direct method's.
 */
final class WinogradConvolution implements Convolution {
  private static final int PLANES = INPUTS * INPUTS;

  /** With fewer channels or filters, the transforms cost more than the products save. */
  private static final int MIN_CHANNELS = 24;

  /** With fewer blocks, streaming four times the weights costs more than is saved. */
  private static final int MIN_BLOCKS = 12;

  /** The same, where the filters are transformed at every run. */
  private static final int MIN_BLOCKS_FOR_VARIABLES = 100;

  /** Blocks are worked on in rounds whose factors and sums, 4 MiB, stay in the last cache. */
  private static final int ROUND_FLOATS = 1 << 20;

  private static final int MIN_ROUND_BLOCKS = 64;

  /** Keeps the planes out of each other's cache sets. */
  private static final int PLANE_GAP = 16;

  private final Geometry geometry;
  private final int channels;
  private final int filterCount;
  private final int across;
  private final int down;
  private final int roundBlocks;
  private final int factorPlane;
  private final int sumPlane;
  private final int filterPlane;
  private final int factorsAt;
  private final int sumsAt;
  private final ParallelProduct product;
  private final Filters filters;

  static boolean suits(Geometry geometry, int filters, boolean constant) {
    Predicate<Geometry.Axis> plain =
        axis -> axis.kernel() == TAPS && axis.stride() == 1 && axis.dilation() == 1;
    return plain.test(geometry.x())
        && plain.test(geometry.y())
        && geometry.z().isPointwise()
        && geometry.z().input() == 1
        && Math.min(geometry.channels(), filters) >= MIN_CHANNELS
        && blocks(geometry) >= (constant ? MIN_BLOCKS : MIN_BLOCKS_FOR_VARIABLES)
        && blocks(geometry) * 2L * PLANES
            <= (long) geometry.images() * geometry.outputPixels() * geometry.taps();
  }

  private static int blocks(Geometry geometry) {
    return geometry.images()
        * Math.ceilDiv(geometry.y().output(), OUTPUTS)
        * Math.ceilDiv(geometry.x().output(), OUTPUTS);
  }

  WinogradConvolution(Setup setup, Geometry geometry, int scratchInUse) {
    this.geometry = geometry;
    channels = geometry.channels();
    filterCount = (int) setup.shape(1).dim(0);
    across = Math.ceilDiv(geometry.x().output(), OUTPUTS);
    down = Math.ceilDiv(geometry.y().output(), OUTPUTS);
    int most = Math.max(MIN_ROUND_BLOCKS, ROUND_FLOATS / PLANES / (channels + filterCount));
    roundBlocks = Math.ceilDiv(blocks(geometry), Math.ceilDiv(blocks(geometry), most));
    factorPlane = roundBlocks * channels + PLANE_GAP;
    sumPlane = roundBlocks * filterCount + PLANE_GAP;
    filterPlane = Math.toIntExact(Panels.size(channels, filterCount) + PLANE_GAP);
    factorsAt = scratchInUse;
    sumsAt = Math.toIntExact(factorsAt + (long) PLANES * factorPlane);
    product = new ParallelProduct(setup, PLANES, roundBlocks, channels, filterCount, true, true);
    filters =
        new Filters(
            setup,
            "winograd",
            (long) PLANES * filterPlane,
            Math.toIntExact(sumsAt + (long) PLANES * sumPlane),
            this::pack);
    setup.reserveTaskScratch(2L * PLANES * Math.max(channels, filterCount));
  }

  private void pack(Span weights, int from, int to, Span packed, float[] scratch) {
    Panels first = new Panels(packed, channels);
    int taps = TAPS * TAPS;
    int line = TAPS * Panels.WIDTH;
    int halfway = Filters.spareAt(taps);
    for (int filter = from; filter < to; filter += Panels.WIDTH) {
      int corner = first.indexOf(0, filter);
      int count = Math.min(Panels.WIDTH, to - filter);
      Filters.eachRun(
          weights.plus(filter * channels * taps),
          count,
          channels,
          taps,
          scratch,
          (channel, run) -> {
            for (int i = 0; i < run; i++) {
              Simd.WINOGRAD.transformFilter(scratch, i * TAPS * line, line, scratch, halfway, line, line);
              for (int row = 0; row < INPUTS; row++) {
                int at = corner + (channel + i) * Panels.WIDTH + row * INPUTS * filterPlane;
                Simd.WINOGRAD.transformFilter(
                    scratch, halfway + row * line, Panels.WIDTH, packed.array(), at, filterPlane, count);
              }
            }
          });
    }
  }

  @Override
  public void run(Frame frame, Span images, Target result) {
    Span packed = filters.get(frame);
    Span factors = frame.scratch().plus(factorsAt);
    Span sums = frame.scratch().plus(sumsAt);
    for (int start = 0; start < blocks(geometry); start += roundBlocks) {
      int first = start;
      int count = Math.min(roundBlocks, blocks(geometry) - first);
      Chunks.run(
          frame,
          count,
          (long) PLANES * channels,
          (from, to, scratch) -> {
            for (int i = from; i < to; i++) {
              toFactors(images, first + i, factors.plus(i * channels), scratch);
            }
          });
      product.run(
          frame,
          plane ->
              new ParallelProduct.Item(
                  Matrix.rowMajor(factors.plus(plane * factorPlane), channels),
                  new Panels(packed.plus(plane * filterPlane), channels),
                  Target.plain(sums.plus(plane * sumPlane), filterCount)));
      Chunks.run(
          frame,
          count,
          (long) PLANES * filterCount,
          (from, to, scratch) -> {
            for (int i = from; i < to; i++) {
              toPixels(sums.plus(i * filterCount), first + i, result, scratch);
            }
          });
    }
  }

  private void toFactors(Span images, int block, Span factors, float[] scratch) {
    int image = block / across / down;
    int top = geometry.y().corner(block / across % down * OUTPUTS);
    int left = geometry.x().corner(block % across * OUTPUTS);
    int line = INPUTS * channels;
    int corner = images.offset() + geometry.offsetOf(image, 0, top, left);
    int imageLine = geometry.x().input() * channels;
    int firstColumn = Math.max(0, -left);
    int columns = Math.min(INPUTS, geometry.x().input() - left) - firstColumn;
    if (columns == INPUTS && top >= 0 && top + INPUTS <= geometry.y().input()) {
      Simd.WINOGRAD.transformInput(images.array(), corner, imageLine, scratch, 0, line, line);
    } else {
      int padded = INPUTS * line;
      Arrays.fill(scratch, padded, 2 * padded, 0);
      for (int row = Math.max(0, -top);
          columns > 0 && row < Math.min(INPUTS, geometry.y().input() - top);
          row++) {
        int skipped = firstColumn * channels;
        System.arraycopy(
            images.array(),
            corner + row * imageLine + skipped,
            scratch,
            padded + row * line + skipped,
            columns * channels);
      }
      Simd.WINOGRAD.transformInput(scratch, padded, line, scratch, 0, line, line);
    }
    for (int row = 0; row < INPUTS; row++) {
      int at = factors.offset() + row * INPUTS * factorPlane;
      Simd.WINOGRAD.transformInput(
          scratch, row * line, channels, factors.array(), at, factorPlane, channels);
    }
  }

  private void toPixels(Span sums, int block, Target result, float[] scratch) {
    int line = OUTPUTS * filterCount;
    int pixelsAt = INPUTS * line;
    for (int row = 0; row < INPUTS; row++) {
      int at = sums.offset() + row * INPUTS * sumPlane;
      Simd.WINOGRAD.transformOutput(
          sums.array(), at, sumPlane, scratch, row * line, filterCount, filterCount);
    }
    Simd.WINOGRAD.transformOutput(scratch, 0, line, scratch, pixelsAt, line, line);
    int height = geometry.y().output();
    int width = geometry.x().output();
    int top = block / across % down * OUTPUTS;
    int left = block % across * OUTPUTS;
    int columns = Math.min(OUTPUTS, width - left);
    TileEnd end = result.end(true, true);
    for (int row = 0; row < Math.min(OUTPUTS, height - top); row++) {
      int pixel = (block / across / down * height + top + row) * width + left;
      Simd.TILES.finish(
          scratch, pixelsAt + row * line, filterCount, end, pixel, columns, 0, filterCount);
      result.applyCurve(pixel, columns, 0, filterCount);
    }
  }
}
