package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Strips;
import io.benday.devices.cpu.loops.TileEnd;
import io.benday.devices.cpu.product.Target;
import java.util.List;
import java.util.Optional;

/** A convolution with one filter for each channel. A vector holds neighbouring channels. */
final class DepthwiseConvolution implements Convolution {
  private final Geometry geometry;
  private final Sweep sweep;
  private final Filters filters;
  private final Optional<Strips> strips;

  DepthwiseConvolution(Setup setup, Geometry geometry, Bank bank, int scratchInUse) {
    this.geometry = geometry;
    this.sweep = new Sweep(geometry);
    Geometry.Axis x = geometry.x();
    this.strips =
        geometry.z().isPointwise() && x.dilation() == 1
            ? Strips.cover(
                x.input(), x.output(), x.kernel(), x.stride(), x.pad(), geometry.channels())
            : Optional.empty();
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
    int width = geometry.x().output();
    sweep.eachRow(
        frame,
        row -> {
          if (!inStrips(images, w, end, row)) {
            inRuns(images, w, end, row);
          }
          result.applyCurve(row * width, width, 0, geometry.channels());
        });
  }

  private boolean inStrips(Span images, Span w, TileEnd end, int row) {
    if (strips.isEmpty()) {
      return false;
    }
    Geometry.Axis y = geometry.y();
    int atY = row % y.output();
    int firstLine = y.firstTap(atY);
    int top = y.corner(atY) + firstLine * y.dilation();
    return strips
        .get()
        .convolve(
            images.array(),
            images.offset() + geometry.offsetOf(row / y.output(), 0, top, 0),
            geometry.offsetOf(0, 0, y.dilation(), 0),
            y.endTap(atY) - firstLine,
            w.array(),
            w.offset() + firstLine * geometry.x().kernel() * geometry.channels(),
            end,
            row * geometry.x().output());
  }

  private void inRuns(Span images, Span w, TileEnd end, int row) {
    sweep.rows(
        row,
        row + 1,
        (taps, corner, pixel, pixels) ->
            Simd.WINDOWS.depthwise(
                images.array(),
                images.offset() + corner,
                sweep.step(),
                taps,
                w.array(),
                w.offset(),
                end,
                pixel,
                pixels));
  }
}
