package io.benday.ops.microsoft;

import static io.benday.internal.testing.TestData.wave;
import static io.benday.ops.microsoft.Data.microsoft;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are ONNX Runtime's, or PyTorch's for what it lacks on the CPU. */
class LayersTest {
  @Test
  void skipLayerNormalizationGivesItsStatisticsAndSum() {
    microsoft("SkipLayerNormalization")
        .on(wave(2, 1, 3), wave(1, 3), wave(3), wave(3), wave(3))
        .gives(
            Tensor.of(
                new float[] {0.206271f, 0.388452f, 0.224568f, 0.109191f, 0.095835f, 0.270638f},
                2,
                1,
                3),
            Tensor.of(new float[] {-0.250327f, -0.437552f}, 2, 1, 1),
            Tensor.of(new float[] {1.823707f, 0.823456f}, 2, 1, 1),
            Tensor.of(
                new float[] {0.002825f, -1.011678f, 0.257874f, -0.712313f, -1.768337f, 1.167994f},
                2,
                1,
                3));
  }

  @Test
  void simplifiedNormsTakeNoMeanAway() {
    microsoft("SkipSimplifiedLayerNormalization")
        .on(wave(2, 1, 3), wave(1, 3), wave(3), wave(3))
        .gives(
            Tensor.of(
                new float[] {0.000661f, 1.678249f, 0.049861f, -0.077874f, 1.369833f, 0.105459f},
                2,
                1,
                3));
    OpCheck.of("SimplifiedLayerNormalization")
        .opset(14)
        .on(wave(2, 3), wave(3))
        .gives(
            Tensor.of(
                new float[] {-0.066487f, -1.666066f, 0.004869f, -0.175586f, -0.289607f, 0.136316f},
                2,
                3),
            Tensor.of(new float[] {1.686144f, 1.251046f}, 2, 1));
  }

  @Test
  void layerNormalizationNeedsNoOpset17() {
    OpCheck.of("LayerNormalization")
        .opset(14)
        .on(wave(2, 3), wave(3), wave(3))
        .gives(
            Tensor.of(
                new float[] {0.004282f, -2.376147f, 0.069152f, -0.045058f, -1.218433f, 0.244842f},
                2,
                3));
  }

  @Test
  void embeddingCountsTheUnmaskedTokens() {
    microsoft("EmbedLayerNormalization")
        .on(
            Tensor.of(new int[] {2, 0}, 1, 2),
            Tensor.of(new int[] {0, 1}, 1, 2),
            wave(4, 3),
            wave(3, 3),
            wave(2, 3),
            wave(3),
            wave(3),
            Tensor.of(new int[] {1, 0}, 1, 2))
        .gives(
            Tensor.of(
                new float[] {0.182904f, 0.345619f, 0.238874f, -0.032118f, -2.221709f, 0.117215f},
                1,
                2,
                3),
            Tensor.of(new int[] {1}),
            Tensor.of(
                new float[] {-0.074633f, -0.911868f, 0.309612f, -0.531816f, 1.045558f, 0.262387f},
                1,
                2,
                3));
  }

  @Test
  void geluHasFourForms() {
    microsoft("Gelu").on(wave(3)).gives(Tensor.of(new float[] {0.078479f, -0.158662f, 0.063681f}));
    microsoft("FastGelu")
        .on(wave(3), wave(3))
        .gives(Tensor.of(new float[] {0.172481f, -0.045415f, 0.13803f}));
    microsoft("BiasGelu")
        .on(wave(3), wave(3))
        .gives(Tensor.of(new float[] {0.172483f, -0.045513f, 0.138031f}));
    microsoft("QuickGelu")
        .on(wave(3))
        .gives(Tensor.of(new float[] {0.078993f, -0.154209f, 0.064036f}));
  }

  @Test
  void theSecondHalfGatesTheFirst() {
    microsoft("BiasSplitGelu")
        .on(wave(1, 2, 4), wave(4))
        .gives(Tensor.of(new float[] {-0.002358f, -0.541973f, 0.005689f, -1.321939f}, 1, 2, 2));
  }

  @Test
  void biasAddSumsThree() {
    microsoft("BiasAdd")
        .on(wave(1, 2, 2), wave(2), wave(1, 2, 2))
        .gives(Tensor.of(new float[] {-0.604308f, -1.631207f, 2.706714f, 0.108361f}, 1, 2, 2));
  }

  @Test
  void aSoftmaxBiasRepeatsEitherWay() {
    microsoft("BiasSoftmax")
        .with("axis", 2)
        .with("is_inner_broadcast", 1)
        .on(wave(2, 2, 2), wave(2, 1, 2))
        .gives(
            Tensor.of(
                new float[] {
                  0.741734f, 0.258266f, 0.163269f, 0.836731f, 0.888909f, 0.111091f, 0.290518f,
                  0.709481f
                },
                2,
                2,
                2));
    microsoft("BiasSoftmax")
        .with("axis", 2)
        .with("is_inner_broadcast", 0)
        .on(wave(2, 2, 2), wave(2, 2))
        .gives(
            Tensor.of(
                new float[] {
                  0.741734f, 0.258266f, 0.299773f, 0.700227f, 0.78481f, 0.21519f, 0.290518f,
                  0.709481f
                },
                2,
                2,
                2));
  }

  @Test
  void groupNormHasChannelsLast() {
    microsoft("GroupNorm")
        .with("groups", 2)
        .with("activation", 1)
        .on(wave(1, 2, 1, 4), wave(4), wave(4))
        .gives(
            Tensor.of(
                new float[] {
                  -0.26886f,
                  -0.084594f,
                  -0.076304f,
                  0.35103f,
                  -0.2773f,
                  0.083028f,
                  0.117929f,
                  0.473357f
                },
                1,
                2,
                1,
                4));
  }

  @Test
  void fusedMatMulMovesTheBatchBeforeItTransposes() {
    microsoft("FusedMatMul")
        .with("transBatchA", 1)
        .with("transA", 1)
        .with("transB", 1)
        .with("alpha", 0.5f)
        .on(wave(3, 2, 1), wave(2, 2, 3))
        .gives(Tensor.of(new float[] {0.121274f, 0.252256f, 0.577247f, 0.431985f}, 2, 1, 2));
  }

  @Test
  void fusedProductsEndInAnActivation() {
    microsoft("FusedGemm")
        .with("activation", "LeakyRelu")
        .with("activation_alpha", 0.25f)
        .on(wave(2, 3), wave(3, 2), wave(2))
        .gives(Tensor.of(new float[] {1.017588f, -0.441392f, 1.409364f, -0.21721f}, 2, 2));
    microsoft("FusedConv")
        .with("activation", "Relu")
        .on(wave(1, 2, 3, 2), wave(2, 2, 2, 2), wave(2), wave(1, 2, 2, 1))
        .gives(Tensor.of(new float[] {0.27831f, 0.282415f, 0.94086f, 0f}, 1, 2, 2, 1));
    microsoft("FusedGemm")
        .with("activation", "Cube")
        .on(wave(2, 3), wave(3, 2))
        .isRejected("but is 'Cube'");
  }
}
