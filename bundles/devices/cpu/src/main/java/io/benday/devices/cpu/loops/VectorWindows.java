package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * The window loops in vector form. A vector holds neighbouring channels, and a pixel's last one
 * overlaps the one before it.
 */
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
    if (end.stride < LANES) {
      super.depthwise(x, xAt, xStep, taps, w, wAt, end, row, pixels);
      return;
    }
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
          end.stride);
      pixel += 1 + 3 * spread;
    }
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
    for (int next = 0; next < channels; next += LANES) {
      int channel = Math.min(next, channels - LANES);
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

  @Override
  public void pool(
      boolean largest,
      float[] x,
      int xAt,
      Taps taps,
      float divisor,
      float[] y,
      int yAt,
      int channels) {
    if (channels < LANES) {
      super.pool(largest, x, xAt, taps, divisor, y, yAt, channels);
    } else if (largest) {
      poolMaxima(x, xAt, taps.offsets, y, yAt, channels);
    } else {
      poolSums(x, xAt, taps.offsets, divisor, y, yAt, channels);
    }
  }

  private static void poolMaxima(
      float[] x, int xAt, int[] offsets, float[] y, int yAt, int channels) {
    for (int next = 0; next < channels; next += LANES) {
      int channel = Math.min(next, channels - LANES);
      FloatVector best = FloatVector.broadcast(SPECIES, Float.NEGATIVE_INFINITY);
      for (int offset : offsets) {
        best = best.max(FloatVector.fromArray(SPECIES, x, xAt + offset + channel));
      }
      best.intoArray(y, yAt + channel);
    }
  }

  private static void poolSums(
      float[] x, int xAt, int[] offsets, float divisor, float[] y, int yAt, int channels) {
    for (int next = 0; next < channels; next += LANES) {
      int channel = Math.min(next, channels - LANES);
      FloatVector sum = FloatVector.zero(SPECIES);
      for (int offset : offsets) {
        sum = sum.add(FloatVector.fromArray(SPECIES, x, xAt + offset + channel));
      }
      sum.div(divisor).intoArray(y, yAt + channel);
    }
  }

  /** It adds to dx, so here vectors must not overlap. */
  @Override
  public void unpool(
      float[] x, int xAt, Taps taps, float[] dy, int dyAt, float[] dx, int dxAt, int channels) {
    int whole = SPECIES.loopBound(channels);
    FloatVector zero = FloatVector.zero(SPECIES);
    for (int channel = 0; channel < whole; channel += LANES) {
      FloatVector best = FloatVector.broadcast(SPECIES, Float.NEGATIVE_INFINITY);
      for (int offset : taps.offsets) {
        best = best.max(FloatVector.fromArray(SPECIES, x, xAt + offset + channel));
      }
      FloatVector unclaimed = FloatVector.fromArray(SPECIES, dy, dyAt + channel);
      for (int offset : taps.offsets) {
        VectorMask<Float> isBest =
            FloatVector.fromArray(SPECIES, x, xAt + offset + channel).eq(best);
        int at = dxAt + offset + channel;
        FloatVector.fromArray(SPECIES, dx, at).add(zero.blend(unclaimed, isBest)).intoArray(dx, at);
        unclaimed = unclaimed.blend(zero, isBest);
      }
    }
    super.unpool(x, xAt + whole, taps, dy, dyAt + whole, dx, dxAt + whole, channels - whole);
  }
}
