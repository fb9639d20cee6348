package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.CacheLines;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.LinearMap;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.TileEnd;
import io.benday.devices.cpu.loops.Tiles;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.Product;
import io.benday.devices.cpu.product.Target;

/**
 * A convolution's images cut into {@link Winograd} blocks, and the way between pixels and factors.
 *
 * <p>Blocks are worked on in rounds. A round has a plane for each factor, with a row for each of
 * its blocks: first planes as wide as the channels, then as wide as the filters. Where the filters'
 * factors are few, each task does small rounds on its own, in its L2 cache. Otherwise all threads
 * share each step of a large round, so that those factors are read less often.
 */
final class Mosaic {
  /** Keeps the planes out of each other's cache sets. */
  static final int PLANE_GAP = 16;

  /** A shared round's planes take 4 MiB, and so stay in the last cache. So does a slab. */
  private static final int SHARED_FLOATS = 1 << 20;

  private static final int LEAST_SHARED_BLOCKS = 96;
  private static final int OWN_FLOATS = 96 * 1024;
  private static final int LEAST_OWN_ROUNDS = 6;

  /** Whether each task does whole rounds. */
  final boolean roundsAreOwn;

  final Winograd form;
  final int channels;
  final int filters;
  final int blocks;
  final int roundBlocks;
  final int channelPlane;
  final int filterPlane;
  private final Geometry geometry;
  private final int across;
  private final int down;

  /** Takes the most factors that the filters may have, for tasks to do whole rounds. */
  Mosaic(Winograd form, Geometry geometry, int filters, int fewFactors) {
    this.form = form;
    this.geometry = geometry;
    this.filters = filters;
    channels = geometry.channels();
    across = Math.ceilDiv(geometry.x().output(), form.side());
    down = Math.ceilDiv(geometry.y().output(), form.side());
    blocks = form.blocks(geometry);
    int perBlock = form.planes() * (channels + filters);
    int own = Math.max(2, OWN_FLOATS / perBlock / Tiles.MAX_ROWS) * Tiles.MAX_ROWS;
    int shared = Math.max(LEAST_SHARED_BLOCKS, SHARED_FLOATS / perBlock);
    roundsAreOwn =
        (long) form.planes() * channels * filters <= fewFactors && blocks >= LEAST_OWN_ROUNDS * own;
    roundBlocks = roundsAreOwn ? own : Math.ceilDiv(blocks, Math.ceilDiv(blocks, shared));
    channelPlane = roundBlocks * channels + PLANE_GAP;
    filterPlane = roundBlocks * filters + PLANE_GAP;
  }

  int rounds() {
    return Math.ceilDiv(blocks, roundBlocks);
  }

  int blocksIn(int round) {
    return Math.min(roundBlocks, blocks - round * roundBlocks);
  }

  /** Reserves the planes, and returns where the part of the frame's scratch in use then ends. */
  int reserve(Setup setup, int scratchInUse) {
    long size = (long) form.planes() * (channelPlane + filterPlane);
    setup.reserveTaskScratch(ownPlanesAt() + (roundsAreOwn ? size : 0));
    int end = Math.toIntExact(scratchInUse + (roundsAreOwn ? 0 : size));
    setup.reserveScratch(end);
    return end;
  }

  /** Returns where a task's own planes start in its scratch, after what maps and products use. */
  int ownPlanesAt() {
    return CacheLines.atOrAfter(
        Math.max(Product.SCRATCH, 2 * form.planes() * Math.max(channels, filters)));
  }

  /** Returns the planes as wide as the filters, given the start of all. */
  Span filterPlanes(Span planes) {
    return planes.plus(form.planes() * channelPlane);
  }

  /**
   * Returns for how many filters at a time factors are made at each run. If each is needed in one
   * round only, they need never leave the cache.
   */
  int slabFilters() {
    int panels = Math.ceilDiv(filters, Panels.WIDTH);
    int most = Math.max(1, SHARED_FLOATS / form.planes() / channels / Panels.WIDTH);
    return roundBlocks < blocks
        ? filters
        : Math.min(filters, Math.ceilDiv(panels, Math.ceilDiv(panels, most)) * Panels.WIDTH);
  }

  /** Takes a block's row in the round's planes. */
  interface BlockAction {
    void apply(int row, float[] scratch);
  }

  void eachBlock(Frame frame, int count, BlockAction action) {
    Chunks.run(
        frame,
        count,
        (long) form.planes() * (channels + filters),
        (from, to, scratch) -> {
          for (int row = from; row < to; row++) {
            action.apply(row, scratch);
          }
        });
  }

  void inputToFactors(Span images, int block, Span planes, int row, float[] scratch) {
    Span factors = planes.plus(row * channels);
    Geometry.Axis y = geometry.y();
    Geometry.Axis x = geometry.x();
    Image image =
        new Image(
            images.plus(block / across / down * geometry.imageSize()),
            y.input(),
            x.input(),
            channels);
    image.toFactors(
        form.input(), y.corner(top(block)), x.corner(left(block)), factors, channelPlane, scratch);
  }

  /** The reverse of {@link #toPixels}, for the result's gradient. */
  void gradientToFactors(Span gradient, int block, Span planes, int row, float[] scratch) {
    Span factors = filterPlanes(planes).plus(row * filters);
    Span data = gradient.plus(block / across / down * geometry.outputPixels() * filters);
    new Image(data, geometry.y().output(), geometry.x().output(), filters)
        .toFactors(form.outputBack(), top(block), left(block), factors, filterPlane, scratch);
  }

  void toPixels(Span planes, int ownRow, int block, Target result, float[] scratch) {
    Span sums = filterPlanes(planes).plus(ownRow * filters);
    int line = form.side() * filters;
    int pixelsAt = form.span() * line;
    for (int row = 0; row < form.span(); row++) {
      int at = sums.offset() + row * form.span() * filterPlane;
      form.output().apply(sums.array(), at, filterPlane, scratch, row * line, filters, filters);
    }
    form.output().apply(scratch, 0, line, scratch, pixelsAt, line, line);
    int height = geometry.y().output();
    int width = geometry.x().output();
    int columns = Math.min(form.side(), width - left(block));
    TileEnd end = result.end(true, true);
    for (int row = 0; row < Math.min(form.side(), height - top(block)); row++) {
      int pixel = (block / across / down * height + top(block) + row) * width + left(block);
      Simd.TILES.finish(scratch, pixelsAt + row * line, filters, end, pixel, columns, 0, filters);
      result.applyCurve(pixel, columns, 0, filters);
    }
  }

  private int top(int block) {
    return block / across % down * form.side();
  }

  private int left(int block) {
    return block % across * form.side();
  }

  private record Image(Span data, int height, int width, int depth) {
    /** Maps a square along both axes. What lies outside the image is zero. */
    void toFactors(LinearMap map, int top, int left, Span factors, int plane, float[] scratch) {
      int side = map.inputs();
      int line = side * depth;
      int corner = data.offset() + (top * width + left) * depth;
      int firstRow = Math.max(0, -top);
      int firstColumn = Math.max(0, -left);
      int rows = Math.min(side, height - top) - firstRow;
      int columns = Math.min(side, width - left) - firstColumn;
      if (rows == side && columns == side) {
        map.apply(data.array(), corner, width * depth, scratch, 0, line, line);
      } else {
        int padded = map.outputs() * line;
        Simd.COPIES.clear(scratch, padded, 0, 1, side * line);
        if (rows > 0 && columns > 0) {
          int from = corner + (firstRow * width + firstColumn) * depth;
          int to = padded + firstRow * line + firstColumn * depth;
          Simd.COPIES.runs(
              data.array(), from, width * depth, scratch, to, line, rows, columns * depth);
        }
        map.apply(scratch, padded, line, scratch, 0, line, line);
      }
      for (int row = 0; row < map.outputs(); row++) {
        int at = factors.offset() + row * map.outputs() * plane;
        map.apply(scratch, row * line, depth, factors.array(), at, plane, depth);
      }
    }
  }
}
