package io.benday.itests.gradients;

import static io.benday.itests.gradients.Samples.spread;

import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinearGradientsTest {
  private static final OpCheck MAT_MUL = OpCheck.of("MatMul");

  @Test
  void matricesAndBatches() {
    MAT_MUL.on(spread(2, 3), spread(3, 4)).hasCorrectGradient();
    MAT_MUL.on(spread(2, 2, 2, 3), spread(3, 4)).hasCorrectGradient();
    MAT_MUL.on(spread(2, 3), spread(2, 3, 4)).hasCorrectGradient();
    MAT_MUL.on(spread(2, 1, 2, 3), spread(3, 3, 2)).hasCorrectGradient();
  }

  @Test
  void vectors() {
    MAT_MUL.on(spread(3), spread(3)).hasCorrectGradient();
    MAT_MUL.on(spread(3), spread(3, 2)).hasCorrectGradient();
    MAT_MUL.on(spread(3), spread(2, 3, 4)).hasCorrectGradient();
    MAT_MUL.on(spread(2, 4, 3), spread(3)).hasCorrectGradient();
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void gemm(boolean transA, boolean transB) {
    OpCheck.of("Gemm")
        .with("transA", transA)
        .with("transB", transB)
        .with("alpha", 0.5f)
        .with("beta", 2f)
        .on(transA ? spread(3, 2) : spread(2, 3), transB ? spread(4, 3) : spread(3, 4), spread(4))
        .hasCorrectGradient();
  }

  @Test
  void einsum() {
    OpCheck.of("Einsum")
        .with("equation", "bqd,bkd->bkq")
        .on(spread(2, 3, 2), spread(2, 4, 2))
        .hasCorrectGradient();
    OpCheck.of("Einsum")
        .with("equation", "iij,k->jk")
        .on(spread(3, 3, 2), spread(2))
        .hasCorrectGradient();
  }
}
