package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.Product;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.Target;
import java.util.List;

/**
 * Any convolution's input gradient. The result's gradient times the weights gives the gradient of
 * each {@linkplain Patches patch}, which is added back to the pixels that the patch was read from.
 *
 * <p>Patches overlap. So a task takes whole images, or else a stretch of patches so long that it
 * meets only its neighbours, and every second stretch waits for the others.
 */
final class PatchGradients implements Routine {
  /** Enough patches at a time to repay a pass over the weights. */
  private static final int PATCHES_AT_ONCE = 48;

  private final Geometry geometry;
  private final Bank bank;
  private final Patches patches;
  private final Product product;
  private final Filters filters;
  private final int groupSize;
  private final int stretch;
  private final int turns;

  PatchGradients(Setup setup, Geometry geometry, Bank bank) {
    this.geometry = geometry;
    this.bank = bank;
    patches = new Patches(geometry, bank.groups());
    product = new Product(bank.filters());
    groupSize = Math.toIntExact(Panels.size(bank.filters(), patches.width()));
    int overlap = 0;
    for (Geometry.Axis axis : List.of(geometry.z(), geometry.y(), geometry.x())) {
      overlap = overlap * axis.output() + Math.min(axis.output() - 1, axis.reach() / axis.stride());
    }
    int least = Math.ceilDiv(overlap + 1, PATCHES_AT_ONCE) * PATCHES_AT_ONCE;
    int image = geometry.outputPixels();
    turns = image > 2 * least && overlap > 0 ? 2 : 1;
    stretch = image > 2 * least ? least : Math.ceilDiv(PATCHES_AT_ONCE, image) * image;
    Filters.Packing packing =
        new Filters.Packing(
            List.of("by filter", bank),
            (long) bank.groups() * groupSize,
            bank.groups() * bank.filters(),
            patches.width());
    filters = new Filters(setup, packing, 0, this::pack);
    setup.reserveTaskScratch(Product.SCRATCH + (long) PATCHES_AT_ONCE * patches.width());
  }

  /** A piece is a filter, which becomes a row of the panels, tap by tap. */
  private void pack(Span weights, int filter, Span packed, float[] scratch) {
    int width = patches.width();
    int from = weights.offset() + filter * width;
    Simd.COPIES.transpose(
        weights.array(),
        from,
        bank.taps(),
        scratch,
        0,
        bank.channels(),
        bank.channels(),
        bank.taps());
    panels(packed, filter / bank.filters())
        .from(filter % bank.filters(), 0)
        .pack(Matrix.rowMajor(new Span(scratch, 0), width), Rectangle.whole(1, width));
  }

  private Panels panels(Span packed, int group) {
    return new Panels(packed.plus(group * groupSize), bank.filters());
  }

  @Override
  public void run(Frame frame) {
    Span dy = frame.input(0);
    Span dx = frame.output(0);
    Span packed = filters.get(frame);
    Chunks.run(
        frame,
        geometry.images() * geometry.imageSize(),
        1,
        (from, to, _) -> Simd.COPIES.clear(dx.array(), dx.offset() + from, 0, 1, to - from));
    int pixels = geometry.images() * geometry.outputPixels();
    for (int turn = 0; turn < turns; turn++) {
      int first = turn;
      frame.parallel(
          Math.ceilDiv(Math.ceilDiv(pixels, stretch) - first, turns),
          (task, scratch) -> {
            int from = (first + task * turns) * stretch;
            int to = Math.min(pixels, from + stretch);
            for (int pixel = from; pixel < to; pixel += PATCHES_AT_ONCE) {
              addPatches(dy, packed, dx, pixel, Math.min(PATCHES_AT_ONCE, to - pixel), scratch);
            }
          });
    }
  }

  private void addPatches(Span dy, Span packed, Span dx, int pixel, int count, float[] scratch) {
    int width = patches.width();
    int allFilters = bank.groups() * bank.filters();
    Target gradients = Target.plain(new Span(scratch, Product.SCRATCH), width);
    for (int group = 0; group < bank.groups(); group++) {
      Matrix rows =
          Matrix.rowMajor(dy.plus(pixel * allFilters + group * bank.filters()), allFilters);
      product.multiply(
          rows, panels(packed, group), gradients, Rectangle.whole(count, width), scratch);
      for (int i = 0; i < count; i++) {
        patches.addBack(dx, group, pixel + i, scratch, Product.SCRATCH + i * width);
      }
    }
  }
}
