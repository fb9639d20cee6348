package io.benday.ops.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FftTest {
  @Test
  void agreesWithTheDefiningSumAtEveryLength() {
    Random random = new Random(1);
    for (int n = 1; n <= 70; n++) {
      double[] real = random.doubles(n).toArray();
      double[] imaginary = random.doubles(n).toArray();
      double[] expectedReal = new double[n];
      double[] expectedImaginary = new double[n];
      for (int k = 0; k < n; k++) {
        for (int j = 0; j < n; j++) {
          double angle = -2 * Math.PI * j * k / n;
          expectedReal[k] += real[j] * Math.cos(angle) - imaginary[j] * Math.sin(angle);
          expectedImaginary[k] += real[j] * Math.sin(angle) + imaginary[j] * Math.cos(angle);
        }
      }
      Fft.ofLength(n).forward(real, imaginary);
      assertThat(real).containsExactly(expectedReal, within(1e-10));
      assertThat(imaginary).containsExactly(expectedImaginary, within(1e-10));
    }
  }

  @Test
  void findsOneToneInALongSignalOfPrimeLength() {
    int n = 100_003;
    double[] real = new double[n];
    double[] imaginary = new double[n];
    Arrays.setAll(real, j -> Math.cos(2 * Math.PI * 7 * j / n));
    Arrays.setAll(imaginary, j -> Math.sin(2 * Math.PI * 7 * j / n));
    Fft.ofLength(n).forward(real, imaginary);
    real[7] -= n;
    assertThat(
            IntStream.range(0, n)
                .mapToDouble(k -> Math.hypot(real[k], imaginary[k]))
                .max()
                .orElseThrow())
        .isLessThan(1e-8);
  }
}
