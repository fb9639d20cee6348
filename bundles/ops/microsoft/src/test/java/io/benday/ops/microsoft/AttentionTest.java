package io.benday.ops.microsoft;

import static io.benday.internal.testing.TestData.wave;
import static io.benday.ops.microsoft.Data.microsoft;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are ONNX Runtime's, or PyTorch's for the forms that it lacks on the CPU. */
class AttentionTest {
  @Test
  void takesLengthsAndStartsAsItsMask() {
    microsoft("Attention")
        .with("num_heads", 1)
        .on(wave(2, 3, 2), wave(2, 6), wave(6), Tensor.of(new int[] {3, 2, 1, 0}))
        .gives(
            Tensor.of(
                new float[] {
                  0.408371f,
                  1.295684f,
                  -0.362726f,
                  0.313842f,
                  0.30201f,
                  1.160254f,
                  -0.014255f,
                  0.97746f,
                  0.303886f,
                  1.110878f,
                  0.052439f,
                  1.005429f
                },
                2,
                3,
                2));
  }

  @Test
  void aQuerySeesThePastAndNoFutureOrPadding() {
    microsoft("Attention")
        .with("num_heads", 1)
        .with("unidirectional", 1)
        .on(
            wave(1, 2, 2),
            wave(2, 6),
            wave(6),
            Tensor.of(new int[] {1, 0, 1, 1}, 1, 4),
            wave(2, 1, 1, 2, 2))
        .gives(
            Tensor.of(new float[] {0.730101f, -0.23777f, 0.611384f, 0.221747f}, 1, 2, 2),
            Tensor.of(
                new float[] {
                  0.989358f,
                  -0.271761f,
                  -0.919329f,
                  0.508661f,
                  -0.452676f,
                  -0.705407f,
                  0.440925f,
                  -1.614941f,
                  0.788252f,
                  -0.711785f,
                  -0.604833f,
                  0.867644f,
                  0.634452f,
                  0.541916f,
                  -0.024773f,
                  1.621324f
                },
                2,
                1,
                1,
                4,
                2));
  }

  @Test
  void valuesMayBeNarrowerAndScoresBiased() {
    microsoft("Attention")
        .with("num_heads", 2)
        .with("qkv_hidden_sizes", new long[] {4, 4, 2})
        .with("scale", 0.5f)
        .on(wave(1, 3, 2), wave(2, 10), wave(10), null, null, wave(1, 2, 3, 3))
        .gives(
            Tensor.of(
                new float[] {-0.921122f, 0.959606f, -0.941935f, -0.350098f, -0.781385f, 0.098466f},
                1,
                3,
                2));
  }

  @Test
  void cutsASquareMaskToTheTokens() {
    microsoft("Attention")
        .with("num_heads", 1)
        .on(
            wave(1, 2, 2),
            wave(2, 6),
            null,
            Tensor.of(new int[] {1, 0, 0, 1, 1, 0, 1, 1, 1}, 1, 1, 3, 3))
        .gives(Tensor.of(new float[] {0.402942f, -0.392979f, 0.18076f, -0.02918f}, 1, 2, 2));
  }

  @Test
  void turnsQueriesAndKeysAsGptNeoxDoes() {
    microsoft("Attention")
        .with("num_heads", 1)
        .with("do_rotary", 1)
        .on(wave(1, 3, 2), wave(2, 12))
        .gives(
            Tensor.of(
                new float[] {
                  0.68422f,
                  -0.09585f,
                  -0.65952f,
                  0.265801f,
                  -0.286602f,
                  0.002703f,
                  0.285906f,
                  -0.076377f,
                  0.629744f,
                  0.042665f,
                  -0.640739f,
                  0.122446f
                },
                1,
                3,
                4));
  }

  @Test
  void writesIntoABufferOfFixedSize() {
    microsoft("Attention")
        .with("num_heads", 1)
        .with("past_present_share_buffer", 1)
        .on(
            wave(1, 1, 2),
            wave(2, 6),
            null,
            null,
            wave(2, 1, 1, 3, 2),
            null,
            Tensor.of(new int[] {1}))
        .gives(
            Tensor.of(new float[] {-0.158291f, -0.733678f}, 1, 1, 2),
            Tensor.of(
                new float[] {
                  -0.536573f,
                  0.905955f,
                  0.036965f,
                  -1.333156f,
                  -0.049536f,
                  0.99683f,
                  -0.207336f,
                  -0.943401f,
                  0.306575f,
                  1.254155f,
                  -0.663634f,
                  -0.656317f
                },
                2,
                1,
                1,
                3,
                2));
  }

  @Test
  void multiHeadAttentionBiasesOnlyTheNewTokens() {
    microsoft("MultiHeadAttention")
        .with("num_heads", 1)
        .on(
            wave(1, 1, 2),
            wave(1, 1, 2),
            wave(1, 1, 2),
            wave(6),
            null,
            null,
            wave(1, 1, 2, 2),
            wave(1, 1, 2, 2))
        .gives(
            Tensor.of(new float[] {0.658007f, 0.180632f}, 1, 1, 2),
            Tensor.of(
                new float[] {-0.756802f, -0.550686f, 0.898708f, 0.319098f, 0.934073f, -1.524389f},
                1,
                1,
                3,
                2),
            Tensor.of(
                new float[] {-0.756802f, -0.550686f, 0.898708f, 0.319098f, 1.140807f, 0.405059f},
                1,
                1,
                3,
                2));
  }

  @Test
  void multiHeadAttentionUnpacksItsInputs() {
    microsoft("MultiHeadAttention")
        .with("num_heads", 2)
        .on(wave(1, 2, 2, 3, 2))
        .gives(
            Tensor.of(
                new float[] {
                  0.407082f,
                  0.600089f,
                  -0.760958f,
                  -0.072544f,
                  -0.014471f,
                  0.721565f,
                  -0.464487f,
                  -0.508699f
                },
                1,
                2,
                4));
    microsoft("MultiHeadAttention")
        .with("num_heads", 2)
        .on(wave(1, 1, 4), wave(1, 3, 2, 2, 2))
        .gives(Tensor.of(new float[] {0.1544f, -0.694791f, -0.592814f, -0.329613f}, 1, 1, 4));
  }

  @Test
  void refusesWhatDoesNotFit() {
    OpCheck attention = microsoft("Attention").with("num_heads", 2);
    attention
        .on(wave(1, 3, 2), wave(2, 9))
        .isRejected("3 features cannot be divided among 2 heads");
    attention.on(wave(1, 3, 2), wave(2, 6), wave(5)).isRejected("bias must have shape [6]");
    attention
        .on(wave(1, 3, 2), wave(2, 6), null, Tensor.of(new int[2], 1, 2))
        .isRejected("does not fit scores");
  }
}
