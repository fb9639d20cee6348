package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.TileEnd;
import io.benday.devices.cpu.product.Target;
import java.util.List;

/** A convolution with one filter for each channel. A vector holds neighbouring channels. */
final class DepthwiseConvolution implements Convolution {
  private final Geometry geometry;
  private final Sweep sweep;
  private final Filters filters;

  DepthwiseConvolution(Setup setup, Geometry geometry, Bank bank, int scratchInUse) {
    this.geometry = geometry;
    this.sweep = new Sweep(geometry);
    Filters.Packing packing = new Filters.Packing(List.of("depthwise", bank), bank.size(), 1, 0);
    this.filters =
        new Filters(
            setup, packing, scratchInUse, (weights, _, packed, _) -> pack(bank, weights, packed));
  }

  private static void pack(Bank bank, Span weights, Span packed) {
    int channels = bank.groups();
    int first = packed.offset() + (bank.reversed() ? bank.size() - channels : 0);
    int step = bank.reversed() ? -channels : channels;
    Simd.COPIES.transpose(
        weights.array(),
        weights.offset(),
        bank.taps(),
        packed.array(),
        first,
        step,
        channels,
        bank.taps());
  }

  @Override
  public void run(Frame frame, Span images, Target result) {
    Span w = filters.get(frame);
    TileEnd end = result.end(true, true);
    sweep.all(
        frame,
        (taps, corner, pixel, pixels) -> {
          Simd.WINDOWS.depthwise(
              images.array(),
              images.offset() + corner,
              sweep.step(),
              taps,
              w.array(),
              w.offset(),
              end,
              pixel,
              pixels);
          result.applyCurve(pixel, pixels, 0, geometry.channels());
        });
  }
}
