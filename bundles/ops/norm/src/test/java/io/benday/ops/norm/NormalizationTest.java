package io.benday.ops.norm;

import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class NormalizationTest {
  private static final Tensor X = Tensor.of(new float[] {1, 3, 10, 18}, 1, 2, 2);

  private static OpCheck exact(String op) {
    return OpCheck.of(op).with("epsilon", 0f);
  }

  @Test
  void layerNormGivesItsStatisticsToo() {
    exact("LayerNormalization")
        .on(X, Tensor.of(new float[] {1, 2}), Tensor.of(new float[] {0, 10}))
        .gives(
            Tensor.of(new float[] {-1, 12, -1, 12}, 1, 2, 2),
            Tensor.of(new float[] {2, 14}, 1, 2, 1),
            Tensor.of(new float[] {1, 0.25f}, 1, 2, 1));
  }

  @Test
  void layerNormSpansAllLaterAxesAndAddsEpsilon() {
    OpCheck.of("LayerNormalization")
        .with("axis", 0)
        .with("epsilon", 3f)
        .on(Tensor.of(new float[] {1, 1, 3, 3}, 2, 2), Tensor.of(new float[] {1}))
        .gives(Tensor.of(new float[] {-0.5f, -0.5f, 0.5f, 0.5f}, 2, 2));
  }

  @Test
  void aLargeMeanDoesNotSwampTheVariance() {
    exact("LayerNormalization")
        .on(Tensor.of(new double[] {1e9, 1e9 + 2}), Tensor.of(new double[] {1}))
        .gives(Tensor.of(new double[] {-1, 1}));
  }

  @Test
  void rmsNormDoesNotCentre() {
    exact("RMSNormalization")
        .opset(23)
        .on(Tensor.of(new float[] {1, 7}), Tensor.of(new float[] {1, 10}))
        .gives(Tensor.of(new float[] {0.2f, 14}));
  }

  @Test
  void lpNormLeavesZerosAlone() {
    Tensor x = Tensor.of(new float[] {3, -4, 0, 0}, 2, 2);
    OpCheck.of("LpNormalization").on(x).gives(Tensor.of(new float[] {0.6f, -0.8f, 0, 0}, 2, 2));
    OpCheck.of("LpNormalization")
        .with("p", 1)
        .on(x)
        .gives(Tensor.of(new float[] {3f / 7, -4f / 7, 0, 0}, 2, 2));
  }

  @Test
  void instanceNormTakesEachChannelAlone() {
    exact("InstanceNormalization")
        .on(X, Tensor.of(new float[] {1, 2}), Tensor.of(new float[] {0, 10}))
        .gives(Tensor.of(new float[] {-1, 1, 8, 12}, 1, 2, 2));
  }

  @Test
  void groupNormScalesChannelsSinceOpset21AndGroupsBefore() {
    OpCheck norm = exact("GroupNormalization").with("num_groups", 2);
    Tensor x = X.reshape(Shape.of(1, 4, 1));
    norm.on(x, Tensor.of(new float[] {1, 2, 3, 4}), Tensor.of(new float[] {0, 0, 0, 10}))
        .gives(Tensor.of(new float[] {-1, 2, -3, 14}, 1, 4, 1));
    norm.opset(18)
        .on(x, Tensor.of(new float[] {1, 2}), Tensor.of(new float[] {0, 10}))
        .gives(Tensor.of(new float[] {-1, 1, 8, 12}, 1, 4, 1));
  }

  @Test
  void keepsAnUnknownBatch() {
    exact("LayerNormalization")
        .onTypes("float16[?,5,8]", "float16[8]")
        .infers("float16[?,5,8]", "float32[?,5,1]");
  }

  @Test
  void rejectsMisfits() {
    exact("LayerNormalization")
        .on(X, Tensor.of(new float[] {1, 2, 3}))
        .isRejected("scale of shape [3]");
    exact("InstanceNormalization")
        .on(X, Tensor.of(new float[] {1}), Tensor.of(new float[] {1}))
        .isRejected("must have shape [2]");
    exact("GroupNormalization")
        .with("num_groups", 3)
        .on(X, Tensor.of(new float[] {1, 1}), Tensor.of(new float[] {0, 0}))
        .isRejected("num_groups=3");
    OpCheck.of("LpNormalization").with("p", 3).on(X).isRejected("1 or 2");
  }
}
