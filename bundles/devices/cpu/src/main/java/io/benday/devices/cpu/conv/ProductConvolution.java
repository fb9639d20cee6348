package io.benday.devices.cpu.conv;

import io.benday.devices.cpu.loops.Simd;
import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.Target;

/** Any convolution, as one product of {@link Patches} and filters for each group. */
final class ProductConvolution implements Convolution {
  private record Packing(int groups) {}

  private final Patches patches;
  private final ParallelProduct product;
  private final Filters filters;
  private final int taps;
  private final int groupFilters;
  private final int groupSize;

  ProductConvolution(Setup setup, Geometry geometry, int groups, int scratchInUse) {
    this.patches = new Patches(geometry, groups);
    this.taps = geometry.taps();
    this.groupFilters = (int) setup.shape(1).dim(0) / groups;
    this.groupSize = Math.toIntExact(Panels.size(patches.width(), groupFilters));
    int pixels = geometry.images() * geometry.outputPixels();
    this.product = new ParallelProduct(setup, groups, pixels, patches.width(), groupFilters, geometry.isPointwise(), true);
    this.filters =
        new Filters(
            setup, new Packing(groups), (long) groups * groupSize, scratchInUse, this::pack);
  }

  /** ONNX has a filter channel by channel; a patch is tap by tap. */
  private void pack(Span weights, int from, int to, Span packed, float[] scratch) {
    int channels = patches.width() / taps;
    for (int filter = from; filter < to; ) {
      int inGroup = filter % groupFilters;
      int count =
          Math.min(Math.min(to - filter, groupFilters - inGroup), Panels.WIDTH - inGroup % Panels.WIDTH);
      int corner = panels(packed, filter / groupFilters).indexOf(0, inGroup);
      Filters.eachRun(
          weights.plus(filter * patches.width()),
          count,
          channels,
          taps,
          scratch,
          (channel, run) -> {
            for (int tap = 0; tap < taps; tap++) {
              Simd.COPIES.runs(
                  scratch,
                  tap * Panels.WIDTH,
                  taps * Panels.WIDTH,
                  packed.array(),
                  corner + (tap * channels + channel) * Panels.WIDTH,
                  Panels.WIDTH,
                  run,
                  count);
            }
          });
      filter += count;
    }
  }

  private Panels panels(Span packed, int group) {
    return new Panels(packed.plus(group * groupSize), patches.width());
  }

  @Override
  public void run(Frame frame, Span images, Target result) {
    Span packed = filters.get(frame);
    product.run(
        frame,
        group ->
            new ParallelProduct.Item(
                patches.of(images, group),
                panels(packed, group),
                result.from(0, group * groupFilters)));
  }
}
