package io.benday.ops.attention;

import static io.benday.internal.testing.TestData.wave;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Expected values are those of ONNX's reference evaluator. */
class AttentionTest {
  private static final OpCheck ATTENTION = OpCheck.of("Attention").opset(24);

  private static final Tensor QUERIES = wave(1, 1, 2, 2);
  private static final Tensor KEYS = wave(1, 1, 3, 2);
  private static final Tensor VALUES = wave(1, 1, 3, 1);

  @Test
  void scalesByTheRootOfTheHeadSize() {
    ATTENTION
        .on(QUERIES, KEYS, VALUES)
        .gives(Tensor.of(new float[] {-0.444521f, -0.151185f}, 1, 1, 2, 1));
  }

  @Test
  void neighbouringQueryHeadsShareKeysButNotMasks() {
    ATTENTION
        .with("q_num_heads", 4)
        .with("kv_num_heads", 2)
        .with("scale", 0.9f)
        .on(wave(1, 2, 8), wave(1, 3, 4), wave(1, 3, 2), wave(4, 2, 3))
        .gives(
            Tensor.of(
                new float[] {
                  0.093083f,
                  -0.020703f,
                  -0.165318f,
                  0.504713f,
                  0.060659f,
                  -0.102470f,
                  0.112241f,
                  0.695387f
                },
                1,
                2,
                4))
        .hasCorrectGradient();
  }

  @Test
  void causalQueriesSeeAllOfThePast() {
    ATTENTION
        .with("is_causal", true)
        .with("qk_matmul_output_mode", 2)
        .on(QUERIES, wave(1, 1, 2, 2), wave(1, 1, 2, 1), null, wave(1, 1, 1, 2), wave(1, 1, 1, 1))
        .gives(
            Tensor.of(new float[] {0.889688f, 0.203281f}, 1, 1, 2, 1),
            Tensor.of(
                new float[] {0.909297f, -0.529836f, -0.756802f, -0.550686f, 0.898708f, 0.319098f},
                1,
                1,
                3,
                2),
            Tensor.of(new float[] {0.841471f, 0.909297f, -0.529836f}, 1, 1, 3, 1),
            Tensor.of(
                new float[] {
                  -0.280287f, 0.619429f, Float.NEGATIVE_INFINITY, 0.458292f, -0.605190f, 0.643114f
                },
                1,
                1,
                2,
                3));
  }

  @Test
  void reportsTheScoresAtEachStage() {
    Tensor result = Tensor.of(new float[] {-0.704092f, -0.118008f}, 1, 1, 2, 1);
    List<Tensor> stages =
        List.of(
            Tensor.of(
                new float[] {-0.235260f, 0.374014f, -0.487932f, 0.045403f, -0.208663f, 0.358067f},
                1,
                1,
                2,
                3),
            Tensor.of(
                new float[] {-0.219310f, 0.316985f, -0.375635f, 0.045279f, -0.197338f, 0.307254f},
                1,
                1,
                2,
                3),
            Tensor.of(
                new float[] {-0.498725f, 1.305154f, -0.350860f, -0.949274f, 0.034172f, 1.242149f},
                1,
                1,
                2,
                3),
            Tensor.of(
                new float[] {0.121470f, 0.737704f, 0.140827f, 0.079229f, 0.211832f, 0.708939f},
                1,
                1,
                2,
                3));
    for (int mode = 0; mode < stages.size(); mode++) {
      ATTENTION
          .with("softcap", 0.5f)
          .with("qk_matmul_output_mode", mode)
          .on(QUERIES, KEYS, VALUES, wave(2, 3))
          .gives(result, KEYS, VALUES, stages.get(mode));
    }
  }

  @Test
  void hidesPaddingAndTheKeysPastAShortMask() {
    ATTENTION
        .on(
            wave(2, 1, 1, 2),
            wave(2, 1, 3, 2),
            wave(2, 1, 3, 1),
            wave(2, 1, 1, 2),
            null,
            null,
            Tensor.of(new long[] {1, 2}))
        .gives(Tensor.of(new float[] {-0.279415f, -0.308932f}, 2, 1, 1, 1));
  }

  @Test
  void aQueryThatSeesNoKeyGivesZerosAndSpoilsNoGradient() {
    Tensor mask = Tensor.of(new boolean[] {true, false, true, false, false, false}, 2, 3);
    ATTENTION
        .on(QUERIES, KEYS, VALUES, mask)
        .gives(Tensor.of(new float[] {0.130378f, 0}, 1, 1, 2, 1))
        .hasCorrectGradient();
  }

  @Test
  void infersAllButTheLengths() {
    ATTENTION
        .with("q_num_heads", 4)
        .with("kv_num_heads", 2)
        .onTypes("float16[2,?,32]", "float16[2,?,16]", "float16[2,?,6]")
        .infers("float16[2,?,12]", "float16[2,2,?,8]", "float16[2,2,?,3]", "float16[2,4,?,?]");
  }

  @Test
  void refusesOperandsThatDoNotFit() {
    ATTENTION
        .on(wave(1, 3, 2, 2), wave(1, 2, 3, 2), wave(1, 2, 3, 1))
        .isRejected("3 query heads cannot share 2");
    ATTENTION.on(QUERIES, KEYS, wave(1, 1, 4, 1)).isRejected("do not fit");
    ATTENTION.on(QUERIES, KEYS, VALUES, wave(2, 4)).isRejected("does not broadcast");
    ATTENTION.on(QUERIES, KEYS, VALUES, null, KEYS).isRejected("given together");
    ATTENTION.on(wave(1, 2, 4), wave(1, 2, 4), wave(1, 2, 4)).isRejected("q_num_heads");
  }
}
