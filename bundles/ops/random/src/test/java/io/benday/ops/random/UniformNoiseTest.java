package io.benday.ops.random;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class UniformNoiseTest {
  private static float[] noise(long[] key, long... dims) {
    return OpCheck.of(UniformNoise.ID)
        .on(Tensor.of(key), Tensor.of(dims))
        .results()
        .getFirst()
        .toFloatArray();
  }

  /** Java's SplittableRandom is SplitMix64, and an empty key starts it at 0. */
  @Test
  void followsSplitMix64() {
    SplittableRandom peer = new SplittableRandom(0);
    for (float drawn : noise(new long[0], 2, 5)) {
      assertThat(drawn).isEqualTo((peer.nextLong() >>> 40) * 0x1p-24f);
    }
  }

  @Test
  void keysThatAreAlikeGiveUnrelatedNumbers() {
    long[][] keys = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 0, 0}};
    Set<Float> seen = new HashSet<>();
    for (long[] key : keys) {
      for (float drawn : noise(key, 20)) {
        seen.add(drawn);
      }
    }
    assertThat(seen).hasSize(100).allMatch(drawn -> drawn >= 0 && drawn < 1);
  }
}
