package io.benday.ops.graphcore;

import static io.benday.internal.testing.TestData.wave;
import static io.benday.ops.graphcore.Data.floats;
import static io.benday.ops.graphcore.Data.graphcore;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Expected values are PyTorch's. */
class ArithmeticTest {
  @Test
  void scaledAddTakesItsScalesEitherWay() {
    graphcore("ScaledAdd")
        .with("scale0", 0.5f)
        .on(wave(2), wave(2, 2), null, floats(3f))
        .gives(Tensor.of(new float[] {-1.815759f, -1.916975f, 3.150773f, 0.692377f}, 2, 2));
  }

  @Test
  void activationsAreTheStandardOnes() {
    graphcore("GeluErf")
        .on(wave(3))
        .gives(Tensor.of(new float[] {0.078479f, -0.158662f, 0.063681f}));
    graphcore("Swish").on(wave(3)).gives(Tensor.of(new float[] {0.07553f, -0.268936f, 0.061667f}));
    graphcore("NearbyInt")
        .on(floats(0.5f, 1.5f, -2.5f))
        .gives(Tensor.of(new float[] {0f, 2f, -2f}));
  }

  @Test
  void remaindersDifferInSign() {
    graphcore("Fmod")
        .on(floats(-7f, 7f, 6f), floats(3f, -3f, -3f))
        .gives(Tensor.of(new float[] {-1f, 1f, 0f}));
    graphcore("Remainder")
        .on(floats(-7f, 7f, 7f), floats(3f, -3f, 3f))
        .gives(Tensor.of(new float[] {2f, -2f, 1f}));
    graphcore("Remainder")
        .on(Tensor.of(new int[] {-7, 7}), Tensor.of(new int[] {3, -3}))
        .gives(Tensor.of(new int[] {2, -2}));
  }

  @Test
  void aCounterWraps() {
    graphcore("IncrementMod")
        .with("increment", 2.0f)
        .with("modulus", 4.0f)
        .on(Tensor.of(new int[] {1, 3}))
        .gives(Tensor.of(new int[] {3, 1}));
  }

  @Test
  void atan2KnowsItsQuadrant() {
    graphcore("Atan2")
        .on(wave(2, 1), floats(-1f, 0f, 2f))
        .gives(
            Tensor.of(
                new float[] {2.403665f, 1.570796f, 0.426713f, -2.654362f, -1.570796f, -0.258969f},
                2,
                3));
  }

  @Test
  void smallArgumentsKeepTheirDigits() {
    for (String op : List.of("Expm1", "Log1p")) {
      assertThat(graphcore(op).on(floats(1e-20f)).results().getFirst().toFloatArray())
          .containsExactly(1e-20f);
    }
    graphcore("Expm1").on(wave(2)).gives(Tensor.of(new float[] {1.482578f, -0.411299f}));

    graphcore("Log1p").on(wave(2)).gives(Tensor.of(new float[] {0.646735f, -0.754674f}));
  }

  @Test
  void xnorSetsTheBitsThatAgree() {
    graphcore("BitwiseXnor")
        .on(Tensor.of(new int[] {12, -1}), Tensor.of(new int[] {10, 5}))
        .gives(Tensor.of(new int[] {-7, 5}));
  }

  @Test
  void aBoundaryBelongsToEitherBucket() {
    graphcore("Bucketize")
        .on(floats(0f, 3f, 9f), floats(1f, 3f, 5f))
        .gives(Tensor.of(new int[] {0, 1, 3}));
    graphcore("Bucketize")
        .with("right", 1)
        .on(floats(0f, 3f, 9f), floats(1f, 3f, 5f))
        .gives(Tensor.of(new int[] {0, 2, 3}));
  }

  @Test
  void sortingKeepsTiesInOrder() {
    graphcore("Sort")
        .with("descending", 1)
        .on(floats(2f, 5f, 2f, 1f))
        .gives(Tensor.of(new float[] {5f, 2f, 2f, 1f}), Tensor.of(new int[] {1, 0, 2, 3}));
  }

  @Test
  void theMedianOfAnEvenCountIsTheLesser() {
    graphcore("ReduceMedian")
        .with("axes", new long[] {0, 2})
        .with("keepdims", 0)
        .on(wave(2, 3, 2))
        .gives(
            Tensor.of(new float[] {-0.536573f, 0.303118f, -0.656317f}),
            Tensor.of(new int[] {0, 0, 3}));
  }
}
