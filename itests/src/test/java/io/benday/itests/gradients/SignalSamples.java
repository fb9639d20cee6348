package io.benday.itests.gradients;

import io.benday.testkit.OpCheck;
import java.util.List;

final class SignalSamples extends Samples {
  SignalSamples() {
    noGradient(NO_FLOAT_OPERAND, "HannWindow", "HammingWindow", "BlackmanWindow");
    noGradient("its results are a step function of the edges", "MelWeightMatrix");
    for (boolean inverse : List.of(false, true)) {
      OpCheck dft = OpCheck.of("DFT").with("inverse", inverse);
      add(dft.on(spread(2, 4, 2)));
      add(dft.opset(17).on(spread(1, 3, 2, 1), longs(5)));
      for (long length : List.of(3L, 4L, 9L)) {
        add(dft.with("onesided", true).on(spread(4, 2, inverse ? 2 : 1), longs(length), longs(0)));
      }
    }
    add(OpCheck.of("STFT").on(spread(2, 9, 1), longs(2), positive(4)));
    add(OpCheck.of("STFT").on(spread(1, 7, 2), longs(3), null, longs(3)));
  }
}
