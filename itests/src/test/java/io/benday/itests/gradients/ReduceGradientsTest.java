package io.benday.itests.gradients;

import static io.benday.itests.gradients.Samples.longs;
import static io.benday.itests.gradients.Samples.positive;
import static io.benday.itests.gradients.Samples.spread;

import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReduceGradientsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ReduceSum",
        "ReduceMean",
        "ReduceProd",
        "ReduceMax",
        "ReduceMin",
        "ReduceL1",
        "ReduceL2",
        "ReduceSumSquare",
        "ReduceLogSum",
        "ReduceLogSumExp"
      })
  void reductions(String op) {
    Tensor x = op.equals("ReduceLogSum") ? positive(2, 3, 2) : spread(2, 3, 2);
    OpCheck dropping = OpCheck.of(op).with("keepdims", 0);
    OpCheck.of(op).on(x, longs(1)).hasCorrectGradient();
    dropping.on(x, longs(-1, 0, 2)).hasCorrectGradient();
    dropping.on(x).hasCorrectGradient();
    dropping.with("noop_with_empty_axes", 1).on(x, longs()).hasCorrectGradient();
    dropping.opset(11).with("axes", new long[] {-2}).on(x).hasCorrectGradient();
  }

  @Test
  void productsWithZeros() {
    OpCheck.of("ReduceProd")
        .on(Tensor.of(new double[] {0, 2, 3, 0, 0, 5}, 2, 3), longs(1))
        .hasCorrectGradient();
  }

  @Test
  void lengthOfZeros() {
    OpCheck.of("ReduceL2").on(Tensor.of(new double[2])).hasCorrectGradient();
  }

  /** Central differences at a tie of two give each side a half. */
  @Test
  void aTieIsShared() {
    OpCheck.of("ReduceMax").on(Tensor.of(new double[] {2, 1, 2})).hasCorrectGradient();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "0, 1", "1, 0", "1, 1"})
  void cumSum(long exclusive, long reverse) {
    OpCheck.of("CumSum")
        .with("exclusive", exclusive)
        .with("reverse", reverse)
        .on(spread(3, 2), longs(0))
        .hasCorrectGradient();
  }

  @Test
  void sumToShape() {
    OpCheck.of(OpId.benday("SumToShape")).on(spread(2, 3, 2), longs(3, 1)).hasCorrectGradient();
  }
}
