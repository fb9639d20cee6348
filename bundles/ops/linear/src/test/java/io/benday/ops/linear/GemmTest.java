package io.benday.ops.linear;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class GemmTest {
  private static final OpCheck GEMM = OpCheck.of("Gemm");
  private static final Tensor A = Tensor.of(new float[] {1, 2, 3, 4}, 2, 2);
  private static final Tensor B = Tensor.of(new float[] {5, 6, 7, 8}, 2, 2);

  @Test
  void transposesEitherSide() {
    GEMM.on(A, B).gives(Tensor.of(new float[] {19, 22, 43, 50}, 2, 2));
    GEMM.with("transA", true).on(A, B).gives(Tensor.of(new float[] {26, 30, 38, 44}, 2, 2));
    GEMM.with("transB", true).on(A, B).gives(Tensor.of(new float[] {17, 23, 39, 53}, 2, 2));
  }

  @Test
  void scalesAndBroadcastsC() {
    GEMM.with("alpha", 2f)
        .with("beta", 0.5f)
        .on(A, B, Tensor.of(new float[] {2, 20}, 2, 1))
        .gives(Tensor.of(new float[] {39, 45, 96, 110}, 2, 2));
  }

  @Test
  void ignoresCWhenBetaIsZero() {
    GEMM.with("beta", 0f)
        .on(A, B, Tensor.of(new float[] {Float.NaN}))
        .gives(Tensor.of(new float[] {19, 22, 43, 50}, 2, 2));
  }

  @Test
  void integersAreExact() {
    GEMM.on(
            Tensor.of(new long[] {1L << 60}, 1, 1),
            Tensor.of(new long[] {2}, 1, 1),
            Tensor.of(new long[] {1}))
        .gives(Tensor.of(new long[] {(1L << 61) + 1}, 1, 1));
  }

  @Test
  void keepsAnUnknownBatch() {
    GEMM.with("transB", true)
        .onTypes("float32[?,3]", "float32[4,3]", "float32[4]")
        .infers("float32[?,4]");
  }

  @Test
  void rejectsMisfits() {
    GEMM.onTypes("float32[2,3]", "float32[4,3]").isRejected("[2,3] by [4,3]");
    GEMM.onTypes("float32[1,2,3]", "float32[3,3]").isRejected("must be a matrix");
    GEMM.onTypes("float32[1,3]", "float32[3,4]", "float32[2,4]").isRejected("C of shape [2,4]");
  }
}
