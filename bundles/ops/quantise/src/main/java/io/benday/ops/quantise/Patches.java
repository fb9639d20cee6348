package io.benday.ops.quantise;

import io.benday.op.Window;
import java.util.stream.IntStream;

/** Reads, for a run of a convolution's windows, what each tap sees of a channel. */
final class Patches {
  private static final int PADDING = -1;

  /** For each tap and window, the pixel that is seen. */
  private final int[][] pixels;

  Patches(Window window, int firstWindow, int windows) {
    long taps =
        IntStream.range(0, window.rank()).mapToLong(window::kernel).reduce(1, Math::multiplyExact);
    pixels = new int[Math.toIntExact(taps)][windows];
    for (int tap = 0; tap < taps; tap++) {
      for (int i = 0; i < windows; i++) {
        pixels[tap][i] = pixel(window, tap, firstWindow + i);
      }
    }
  }

  private static int pixel(Window window, int tap, int position) {
    long pixel = 0;
    long stride = 1;
    int tapsLeft = tap;
    int positionsLeft = position;
    for (int axis = window.rank() - 1; axis >= 0; axis--) {
      int kernel = (int) window.kernel(axis);
      int outputs = (int) window.output(axis);
      long at =
          (positionsLeft % outputs) * window.stride(axis)
              + (tapsLeft % kernel) * window.dilation(axis)
              - window.padBefore(axis);
      if (at < 0 || at >= window.input(axis)) {
        return PADDING;
      }
      pixel += at * stride;
      stride *= window.input(axis);
      tapsLeft /= kernel;
      positionsLeft /= outputs;
    }
    return (int) pixel;
  }

  /** Fills a row for each tap of each of some channels. Padding stands for the real number 0. */
  void read(int[][] channels, int firstChannel, int[][] rows) {
    for (int row = 0; row < rows.length; row++) {
      gather(channels[firstChannel + row / pixels.length], pixels[row % pixels.length], rows[row]);
    }
  }

  private static void gather(int[] channel, int[] pixels, int[] row) {
    for (int i = 0; i < row.length; i++) {
      row[i] = pixels[i] == PADDING ? 0 : channel[pixels[i]];
    }
  }
}
