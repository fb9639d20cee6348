package io.benday.ops.attention;

import static io.benday.internal.testing.TestData.wave;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are ONNX Runtime's. */
class RotaryEmbeddingTest {
  private static final OpCheck ROTARY = OpCheck.of("RotaryEmbedding").opset(23);

  @Test
  void pairsTheHalvesAndLooksPositionsUp() {
    ROTARY
        .on(wave(1, 1, 2, 4), wave(3, 2), wave(3, 2), Tensor.of(new long[] {2, 0}, 1, 2))
        .gives(
            Tensor.of(
                new float[] {
                  0.441880f,
                  -0.729613f,
                  0.016213f,
                  0.221477f,
                  -0.389250f,
                  -1.560742f,
                  -0.051250f,
                  0.154015f
                },
                1,
                1,
                2,
                4))
        .hasCorrectGradient();
  }

  @Test
  void pairsNeighboursInAPartOfEachHead() {
    ROTARY
        .with("num_heads", 2)
        .with("rotary_embedding_dim", 4)
        .with("interleaved", true)
        .on(
            wave(1, 1, 12),
            Tensor.of(new float[] {0.6f, 0}, 1, 1, 2),
            Tensor.of(new float[] {0.8f, 1}, 1, 1, 2))
        .gives(
            Tensor.of(
                new float[] {
                  -1.046708f,
                  0.114314f,
                  0.984065f,
                  0.303118f,
                  -0.049536f,
                  0.996830f,
                  0.630319f,
                  -0.731910f,
                  -0.827328f,
                  0.450441f,
                  -0.663634f,
                  -0.656317f
                },
                1,
                1,
                12));
  }

  @Test
  void refusesOperandsThatDoNotFit() {
    ROTARY.on(wave(1, 1, 2, 3), wave(1, 2, 1), wave(1, 2, 1)).isRejected("cannot turn 3 features");
    ROTARY
        .on(wave(1, 1, 2, 4), wave(1, 2, 4), wave(1, 2, 4))
        .isRejected("cos_cache must have shape [1,2,2]");
  }
}
