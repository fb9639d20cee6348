package io.benday.devices.cpu.loops;

/**
 * Convolves a few neighbouring pixels of one row, each channel with its own filter. Their sums stay
 * in registers, so an input is loaded once for all the windows that it lies in.
 */
public interface Strip {
  /**
   * What a strip is made for.
   *
   * @param taps the window's width
   * @param padBefore how many of the inputs that the windows span lie left of the image
   * @param padAfter how many lie right of it
   */
  record Form(int pixels, int taps, int stride, int padBefore, int padAfter) {}

  /**
   * Stores the pixels from row {@code row} of the end's target on, as {@link Windows#depthwise}
   * would, bit for bit.
   *
   * @param xAt where the first window starts in its first line within the image
   * @param xStep how far apart the window's lines lie
   * @param lines how many of those lie within the image
   * @param wAt where the filter's taps for the first of them start
   */
  void convolve(float[] x, int xAt, int xStep, int lines, float[] w, int wAt, TileEnd end, int row);
}
