package io.benday.ops.reduce;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class TopKTest {
  private static final OpCheck TOP_K = OpCheck.of("TopK");
  private static final Tensor X = Tensor.of(new float[] {1, 3, 3, 5, Float.NaN, 0}, 2, 3);

  @Test
  void tiesKeepTheirOrderAndNanIsGreatest() {
    TOP_K
        .on(X, Tensor.of(new long[] {2}))
        .gives(
            Tensor.of(new float[] {3, 3, Float.NaN, 5}, 2, 2),
            Tensor.of(new long[] {1, 2, 1, 0}, 2, 2));
  }

  @Test
  void theLeastAlongTheFirstAxis() {
    TOP_K
        .with("axis", 0)
        .with("largest", false)
        .on(X, Tensor.of(new long[] {1}))
        .gives(Tensor.of(new float[] {1, 3, 0}, 1, 3), Tensor.of(new long[] {0, 0, 1}, 1, 3));
  }

  @Test
  void refusesMoreThanThereAre() {
    TOP_K.on(X, Tensor.of(new long[] {4})).isRejected("cannot take 4 elements");
  }
}
