package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.MASKS;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The window loops in vector form. A vector holds neighbouring channels. */
final class VectorWindows extends Windows {
  private VectorWindows() {}

  static Windows create() {
    return new VectorWindows();
  }

  /** Works on four pixels at a time, which share the loads of the filter. The last ones repeat. */
  @Override
  public void depthwise(
      float[] x,
      int xAt,
      int xStep,
      Taps taps,
      float[] w,
      int wAt,
      TileEnd end,
      int row,
      int pixels) {
    int whole = SPECIES.loopBound(end.stride);
    for (int pixel = 0; pixel < pixels; ) {
      int first = pixels >= 4 ? Math.min(pixel, pixels - 4) : pixel;
      int spread = pixels >= 4 ? 1 : 0;
      fourPixels(
          x,
          xAt + first * xStep,
          xStep * spread,
          taps,
          w,
          wAt,
          end,
          row + first,
          end.stride * spread,
          whole);
      pixel += 1 + 3 * spread;
    }
    depthwiseFrom(whole, x, xAt, xStep, taps, w, wAt, end, row, pixels);
  }

  private static void fourPixels(
      float[] x,
      int xAt,
      int xStep,
      Taps taps,
      float[] w,
      int wAt,
      TileEnd end,
      int row,
      int step,
      int channels) {
    FloatVector low = FloatVector.broadcast(SPECIES, end.low);
    FloatVector high = FloatVector.broadcast(SPECIES, end.high);
    int[] offsets = taps.offsets;
    int[] indices = taps.indices;
    for (int channel = 0; channel < channels; channel += LANES) {
      FloatVector s0 =
          FloatVector.fromArray(SPECIES, end.bias, end.biasAt + (channel & end.biasMask));
      FloatVector s1 = s0;
      FloatVector s2 = s0;
      FloatVector s3 = s0;
      for (int tap = 0; tap < offsets.length; tap++) {
        FloatVector weight =
            FloatVector.fromArray(SPECIES, w, wAt + indices[tap] * end.stride + channel);
        int at = xAt + offsets[tap] + channel;
        s0 = FloatVector.fromArray(SPECIES, x, at).fma(weight, s0);
        s1 = FloatVector.fromArray(SPECIES, x, at + xStep).fma(weight, s1);
        s2 = FloatVector.fromArray(SPECIES, x, at + 2 * xStep).fma(weight, s2);
        s3 = FloatVector.fromArray(SPECIES, x, at + 3 * xStep).fma(weight, s3);
      }
      int to = end.targetAt + row * end.stride + channel;
      s0.blend(low, s0.lt(low)).blend(high, high.lt(s0)).intoArray(end.target, to);
      s1.blend(low, s1.lt(low)).blend(high, high.lt(s1)).intoArray(end.target, to + step);
      s2.blend(low, s2.lt(low)).blend(high, high.lt(s2)).intoArray(end.target, to + 2 * step);
      s3.blend(low, s3.lt(low)).blend(high, high.lt(s3)).intoArray(end.target, to + 3 * step);
    }
  }
}
