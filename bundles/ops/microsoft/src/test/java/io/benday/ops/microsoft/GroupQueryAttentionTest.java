package io.benday.ops.microsoft;

import static io.benday.internal.testing.TestData.wave;
import static io.benday.ops.microsoft.Data.microsoft;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are PyTorch's, and ONNX Runtime's for the rotary embedding. */
class GroupQueryAttentionTest {
  @Test
  void eachSequenceGoesOnFromItsOwnLength() {
    microsoft("GroupQueryAttention")
        .with("num_heads", 2)
        .with("kv_num_heads", 1)
        .on(
            wave(2, 1, 4),
            wave(2, 1, 2),
            wave(2, 1, 2),
            wave(2, 1, 2, 2),
            wave(2, 1, 2, 2),
            Tensor.of(new int[] {2, 1}),
            Tensor.of(new int[] {3}))
        .gives(
            Tensor.of(
                new float[] {
                  0.355019f,
                  -0.213235f,
                  -0.637428f,
                  0.060458f,
                  0.831068f,
                  -0.312184f,
                  0.859195f,
                  -0.049681f
                },
                2,
                1,
                4),
            Tensor.of(
                new float[] {
                  0.989358f,
                  -0.271761f,
                  -0.919329f,
                  0.508661f,
                  -0.756802f,
                  -0.550686f,
                  0.788252f,
                  -0.711785f,
                  0.898708f,
                  0.319098f,
                  0f,
                  0f
                },
                2,
                1,
                3,
                2),
            Tensor.of(
                new float[] {
                  0.989358f,
                  -0.271761f,
                  -0.919329f,
                  0.508661f,
                  -0.756802f,
                  -0.550686f,
                  0.788252f,
                  -0.711785f,
                  0.898708f,
                  0.319098f,
                  0f,
                  0f
                },
                2,
                1,
                3,
                2));
  }

  @Test
  void aWindowCountsTheQuerysOwnToken() {
    microsoft("GroupQueryAttention")
        .with("num_heads", 2)
        .with("kv_num_heads", 1)
        .with("local_window_size", 2)
        .on(
            wave(2, 1, 4),
            wave(2, 1, 2),
            wave(2, 1, 2),
            wave(2, 1, 2, 2),
            wave(2, 1, 2, 2),
            Tensor.of(new int[] {2, 1}),
            Tensor.of(new int[] {3}))
        .gives(
            Tensor.of(
                new float[] {
                  -0.825282f,
                  -0.104339f,
                  -0.857459f,
                  0.105392f,
                  0.831068f,
                  -0.312184f,
                  0.859195f,
                  -0.049681f
                },
                2,
                1,
                4));
  }

  @Test
  void aSinkTakesAShareOfTheWeights() {
    microsoft("GroupQueryAttention")
        .with("num_heads", 2)
        .with("kv_num_heads", 1)
        .on(
            wave(2, 1, 4),
            wave(2, 1, 2),
            wave(2, 1, 2),
            wave(2, 1, 2, 2),
            wave(2, 1, 2, 2),
            Tensor.of(new int[] {2, 1}),
            Tensor.of(new int[] {3}),
            null,
            null,
            null,
            null,
            wave(2))
        .gives(
            Tensor.of(
                new float[] {
                  0.200909f,
                  -0.120672f,
                  -0.555669f,
                  0.052704f,
                  0.493293f,
                  -0.185302f,
                  0.589872f,
                  -0.034108f
                },
                2,
                1,
                4));
  }

  @Test
  void aRotaryEmbeddingCountsOnFromOnePosition() {
    microsoft("RotaryEmbedding")
        .on(wave(1, 2, 8), Tensor.of(new long[] {1}), wave(3, 2), wave(3, 2))
        .gives(
            Tensor.of(
                new float[] {
                  -0.020092f,
                  1.681169f,
                  0.005826f,
                  0.134054f,
                  -0.039625f,
                  0.951797f,
                  0.003775f,
                  0.224475f,
                  -0.456078f,
                  0.024618f,
                  0.0069f,
                  -0.240891f,
                  -0.422756f,
                  0.937509f,
                  -0.023281f,
                  -0.20785f
                },
                1,
                2,
                8));
  }

  @Test
  void refusesLengthsAndPositionsOutOfRange() {
    OpCheck step =
        microsoft("GroupQueryAttention")
            .with("num_heads", 1)
            .with("kv_num_heads", 1)
            .on(
                wave(1, 1, 6),
                null,
                null,
                wave(1, 1, 2, 2),
                wave(1, 1, 2, 2),
                Tensor.of(new int[] {3}),
                Tensor.of(new int[] {3}));
    assertThatThrownBy(step::results)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("seqlens_k holds 3, which is out of the range 0 to 2");
    OpCheck rotary =
        microsoft("RotaryEmbedding")
            .on(wave(1, 2, 4), Tensor.of(new long[] {-1}), wave(3, 2), wave(3, 2));
    assertThatThrownBy(rotary::results).hasMessageContaining("position_ids holds -1");
  }
}
