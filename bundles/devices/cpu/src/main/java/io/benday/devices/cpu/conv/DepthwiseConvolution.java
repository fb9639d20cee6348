package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.TileEnd;
import io.benday.devices.cpu.product.Target;

/** A convolution with one filter for each channel. A vector holds neighbouring channels. */
final class DepthwiseConvolution implements Convolution {
  private final Geometry geometry;
  private final Sweep sweep;
  private final Filters filters;

  DepthwiseConvolution(Setup setup, Geometry geometry, int scratchInUse) {
    this.geometry = geometry;
    this.sweep = new Sweep(geometry);
    this.filters = new Filters(setup, "depthwise", setup.shape(1).size(), scratchInUse, this::pack);
  }

  private void pack(Span weights, int from, int to, Span packed, float[] unused) {
    for (int channel = from; channel < to; channel++) {
      for (int tap = 0; tap < geometry.taps(); tap++) {
        packed.array()[packed.offset() + tap * geometry.channels() + channel] =
            weights.array()[weights.offset() + channel * geometry.taps() + tap];
      }
    }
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
