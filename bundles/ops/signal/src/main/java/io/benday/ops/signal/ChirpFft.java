package io.benday.ops.signal;

import java.util.Arrays;

/**
 * Bluestein's transform for any length. Since 2jk = j^2 + k^2 - (k - j)^2, the sum is a convolution
 * with the chirp e^(pi i j^2 / n), which transforms of a power of two can do.
 */
final class ChirpFft implements Fft {
  private final int length;
  private final Fft padded;
  private final double[] chirpReal;
  private final double[] chirpImaginary;
  private final double[] filterReal;
  private final double[] filterImaginary;
  private final double[] workReal;
  private final double[] workImaginary;

  ChirpFft(int length) {
    this.length = length;
    int size = 2 * Integer.highestOneBit(2 * length - 1);
    padded = new PowerOfTwoFft(size);
    chirpReal = new double[length];
    chirpImaginary = new double[length];
    filterReal = new double[size];
    filterImaginary = new double[size];
    workReal = new double[size];
    workImaginary = new double[size];
    for (int j = 0; j < length; j++) {
      // Whole turns are dropped first, or a long signal's angles would lose their last digits.
      double angle = Math.PI * ((long) j * j % (2L * length)) / length;
      chirpReal[j] = StrictMath.cos(angle);
      chirpImaginary[j] = -StrictMath.sin(angle);
      int mirror = (size - j) % size;
      filterReal[j] = chirpReal[j] / size;
      filterImaginary[j] = -chirpImaginary[j] / size;
      filterReal[mirror] = filterReal[j];
      filterImaginary[mirror] = filterImaginary[j];
    }
    padded.forward(filterReal, filterImaginary);
  }

  @Override
  public void forward(double[] real, double[] imaginary) {
    multiply(real, imaginary, chirpReal, chirpImaginary);
    load(real, workReal);
    load(imaginary, workImaginary);
    padded.forward(workReal, workImaginary);
    multiply(workReal, workImaginary, filterReal, filterImaginary);
    padded.backward(workReal, workImaginary);
    System.arraycopy(workReal, 0, real, 0, length);
    System.arraycopy(workImaginary, 0, imaginary, 0, length);
    multiply(real, imaginary, chirpReal, chirpImaginary);
  }

  private void load(double[] values, double[] work) {
    System.arraycopy(values, 0, work, 0, length);
    Arrays.fill(work, length, work.length, 0);
  }

  private static void multiply(
      double[] real, double[] imaginary, double[] byReal, double[] byImaginary) {
    for (int i = 0; i < real.length; i++) {
      double product = real[i] * byReal[i] - imaginary[i] * byImaginary[i];
      imaginary[i] = real[i] * byImaginary[i] + imaginary[i] * byReal[i];
      real[i] = product;
    }
  }
}
