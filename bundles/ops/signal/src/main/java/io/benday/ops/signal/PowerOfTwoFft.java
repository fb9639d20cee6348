package io.benday.ops.signal;

import java.util.Arrays;

/**
 * Cooley and Tukey's transform in place: after a bit reversal, halves merge in ever longer runs.
 */
final class PowerOfTwoFft implements Fft {
  private final int length;
  private final double[] cosines;
  private final double[] sines;

  PowerOfTwoFft(int length) {
    this.length = length;
    this.cosines = new double[length / 2];
    this.sines = new double[length / 2];
    // As a sine, the cosine of a quarter turn is exactly 0.
    Arrays.setAll(cosines, k -> StrictMath.sin(Math.PI * (0.5 - 2.0 * k / length)));
    Arrays.setAll(sines, k -> -StrictMath.sin(2 * Math.PI * k / length));
  }

  @Override
  public void forward(double[] real, double[] imaginary) {
    reverseBits(real);
    reverseBits(imaginary);
    for (int half = 1; half < length; half *= 2) {
      int step = length / (2 * half);
      for (int run = 0; run < length; run += 2 * half) {
        for (int k = 0; k < half; k++) {
          int even = run + k;
          int odd = even + half;
          double turnedReal = real[odd] * cosines[k * step] - imaginary[odd] * sines[k * step];
          double turnedImaginary = real[odd] * sines[k * step] + imaginary[odd] * cosines[k * step];
          real[odd] = real[even] - turnedReal;
          imaginary[odd] = imaginary[even] - turnedImaginary;
          real[even] += turnedReal;
          imaginary[even] += turnedImaginary;
        }
      }
    }
  }

  private void reverseBits(double[] values) {
    int unusedBits = Integer.numberOfLeadingZeros(length) + 1;
    for (int i = 1; i < length; i++) {
      int partner = Integer.reverse(i) >>> unusedBits;
      if (i < partner) {
        double held = values[i];
        values[i] = values[partner];
        values[partner] = held;
      }
    }
  }
}
