package io.benday.devices.cpu.loops;

/** The loops that slide a window over channels-last images, in scalar form. */
public class Windows {
  Windows() {}

  /**
   * Convolves each channel with its own filter, for a run of pixels that see the same taps. Pixel p
   * is row {@code row + p} of the result, and its window starts at {@code xAt + p * xStep}.
   *
   * @param w holds a row of channels for each position in the window
   * @param end has no addend
   */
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
    int channels = end.stride;
    for (int channel = 0; channel < channels; channel++) {
      for (int pixel = 0; pixel < pixels; pixel++) {
        float sum = 0;
        for (int tap = 0; tap < taps.count(); tap++) {
          sum +=
              x[xAt + pixel * xStep + taps.offset(tap) + channel]
                  * w[wAt + taps.indices[tap] * channels + channel];
        }
        end.store(row + pixel, channel, sum);
      }
    }
  }

  /** Sets one pixel of y to the largest of each channel's taps, or to their sum over a divisor. */
  public void pool(
      boolean largest,
      float[] x,
      int xAt,
      Taps taps,
      float divisor,
      float[] y,
      int yAt,
      int channels) {
    for (int channel = 0; channel < channels; channel++) {
      float pooled = largest ? Float.NEGATIVE_INFINITY : 0;
      for (int offset : taps.offsets) {
        float next = x[xAt + offset + channel];
        pooled = largest ? Math.max(pooled, next) : pooled + next;
      }
      y[yAt + channel] = pooled / divisor;
    }
  }

  /** Adds one pixel of dy to dx, for each channel at the first tap where x has its maximum. */
  public void unpool(
      float[] x, int xAt, Taps taps, float[] dy, int dyAt, float[] dx, int dxAt, int channels) {
    for (int channel = 0; channel < channels; channel++) {
      float best = Float.NEGATIVE_INFINITY;
      for (int offset : taps.offsets) {
        best = Math.max(best, x[xAt + offset + channel]);
      }
      for (int offset : taps.offsets) {
        if (x[xAt + offset + channel] == best) {
          dx[dxAt + offset + channel] += dy[dyAt + channel];
          break;
        }
      }
    }
  }
}
