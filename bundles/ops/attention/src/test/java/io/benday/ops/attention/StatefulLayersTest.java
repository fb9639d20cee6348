package io.benday.ops.attention;

import static io.benday.internal.testing.TestData.wave;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are those of ONNX's reference evaluator. */
class StatefulLayersTest {
  @Test
  void aShortInputKeepsPartOfThePastState() {
    OpCheck.of("CausalConvWithState")
        .opset(27)
        .with("activation", "silu")
        .on(wave(1, 2, 1), wave(2, 1, 3), wave(2), wave(1, 2, 2))
        .gives(
            Tensor.of(new float[] {0.386703f, -0.251761f}, 1, 2, 1),
            Tensor.of(new float[] {-0.550686f, 0.909297f, 0.319098f, -0.529836f}, 1, 2, 2));
  }

  @Test
  void withoutAStateTheConvolutionSeesZeros() {
    OpCheck.of("CausalConvWithState")
        .opset(27)
        .on(wave(1, 1, 3), wave(1, 1, 2))
        .gives(
            Tensor.of(new float[] {-0.07477f, 0.658116f, -0.97098f}, 1, 1, 3),
            Tensor.of(new float[] {0.116549f}, 1, 1, 1));
  }

  @Test
  void theGatedDeltaRuleCorrectsWhatTheStateRecalls() {
    OpCheck.of("LinearAttention")
        .opset(27)
        .with("q_num_heads", 2)
        .with("kv_num_heads", 1)
        .on(
            wave(1, 2, 4),
            wave(1, 2, 2),
            wave(1, 2, 3),
            wave(1, 1, 2, 3),
            wave(1, 2, 2),
            wave(1, 2, 1))
        .gives(
            Tensor.of(
                new float[] {
                  0.285961f,
                  -0.245423f,
                  -0.222719f,
                  -0.306599f,
                  0.124121f,
                  0.274614f,
                  0.930566f,
                  -0.588312f,
                  -0.778965f,
                  -0.720788f,
                  0.210219f,
                  0.666617f
                },
                1,
                2,
                6),
            Tensor.of(
                new float[] {1.642703f, -2.013602f, -1.12382f, -0.029721f, -1.061032f, 0.303138f},
                1,
                1,
                2,
                3));
    OpCheck.of("LinearAttention")
        .opset(27)
        .on(wave(1, 2, 2), wave(1, 2, 2), wave(1, 2, 2))
        .isRejected("takes a decay and a beta");
  }

  @Test
  void theLinearRuleOnlyAdds() {
    OpCheck.of("LinearAttention")
        .opset(27)
        .with("q_num_heads", 2)
        .with("kv_num_heads", 2)
        .with("update_rule", "linear")
        .with("scale", 0.5f)
        .on(wave(1, 3, 2), wave(1, 3, 2), wave(1, 3, 2))
        .gives(
            Tensor.of(
                new float[] {-0.010907f, 0.482462f, 0.000975f, -0.977452f, 0.015312f, 1.327383f},
                1,
                3,
                2),
            Tensor.of(new float[] {0.132284f, 2.83964f}, 1, 2, 1, 1));
  }
}
