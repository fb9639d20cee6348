package io.benday.ops.signal;

import io.benday.error.UnsupportedModelException;

/** A fast Fourier transform of one length. It may hold scratch memory, so threads share none. */
sealed interface Fft permits PowerOfTwoFft, ChirpFft {
  /** A chirp's convolution is up to four times as long, and must fit an array. */
  int LONGEST = 1 << 28;

  static Fft ofLength(long length) {
    if (length > LONGEST) {
      throw new UnsupportedModelException(
          "a transform of length " + length + " is longer than the limit of " + LONGEST);
    }
    return Long.bitCount(length) == 1
        ? new PowerOfTwoFft((int) length)
        : new ChirpFft((int) length);
  }

  /** Replaces x by y, where y[k] sums x[j] e^(-2 pi i j k / n) over all j. */
  void forward(double[] real, double[] imaginary);

  /** The inverse, not yet divided by n. Swapping the parts turns the exponent's sign. */
  @SuppressWarnings("ArgumentSelectionDefectChecker")
  default void backward(double[] real, double[] imaginary) {
    forward(imaginary, real);
  }
}
