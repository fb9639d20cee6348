package io.benday.itests.gradients;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;

final class LinearSamples extends Samples {
  private static final OpCheck MAT_MUL = OpCheck.of("MatMul");

  LinearSamples() {
    matricesAndBatches();
    vectors();
    gemm(/* transA= */ false, /* transB= */ false);
    gemm(/* transA= */ false, /* transB= */ true);
    gemm(/* transA= */ true, /* transB= */ false);
    gemm(/* transA= */ true, /* transB= */ true);
    einsum();
    determinants();
  }

  private void matricesAndBatches() {
    add(MAT_MUL.on(spread(2, 3), spread(3, 4)));
    add(MAT_MUL.on(spread(2, 2, 2, 3), spread(3, 4)));
    add(MAT_MUL.on(spread(2, 3), spread(2, 3, 4)));
    add(MAT_MUL.on(spread(2, 1, 2, 3), spread(3, 3, 2)));
  }

  private void vectors() {
    add(MAT_MUL.on(spread(3), spread(3)));
    add(MAT_MUL.on(spread(3), spread(3, 2)));
    add(MAT_MUL.on(spread(3), spread(2, 3, 4)));
    add(MAT_MUL.on(spread(2, 4, 3), spread(3)));
  }

  private void gemm(boolean transA, boolean transB) {
    add(
        OpCheck.of("Gemm")
            .with("transA", transA)
            .with("transB", transB)
            .with("alpha", 0.5f)
            .with("beta", 2f)
            .on(
                transA ? spread(3, 2) : spread(2, 3),
                transB ? spread(4, 3) : spread(3, 4),
                spread(4)));
  }

  private void determinants() {
    add(OpCheck.of("Det").on(positive(2, 3, 3)));
    add(OpCheck.of("Det").on(Tensor.of(new double[] {1, 2, 3, 2, 4, 6, 0, 1, 5}, 3, 3)));
  }

  private void einsum() {
    add(OpCheck.of("Einsum").with("equation", "bqd,bkd->bkq").on(spread(2, 3, 2), spread(2, 4, 2)));
    add(OpCheck.of("Einsum").with("equation", "iij,k->jk").on(spread(3, 3, 2), spread(2)));
  }
}
