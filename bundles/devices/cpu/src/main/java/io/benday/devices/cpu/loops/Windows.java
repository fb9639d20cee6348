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
    depthwiseFrom(0, x, xAt, xStep, taps, w, wAt, end, row, pixels);
  }

  static void depthwiseFrom(
      int firstChannel,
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
    for (int channel = firstChannel; channel < channels; channel++) {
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
}
