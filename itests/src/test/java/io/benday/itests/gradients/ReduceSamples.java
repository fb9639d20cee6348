package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class ReduceSamples extends Samples {
  ReduceSamples() {
    topK();
    List.of(
            "ReduceSum",
            "ReduceMean",
            "ReduceProd",
            "ReduceMax",
            "ReduceMin",
            "ReduceL1",
            "ReduceL2",
            "ReduceSumSquare",
            "ReduceLogSum",
            "ReduceLogSumExp")
        .forEach(this::reductions);
    productsWithZeros();
    lengthOfZeros();
    aTieIsShared();
    cumSum(/* exclusive= */ 0, /* reverse= */ 0);
    cumSum(/* exclusive= */ 0, /* reverse= */ 1);
    cumSum(/* exclusive= */ 1, /* reverse= */ 0);
    cumSum(/* exclusive= */ 1, /* reverse= */ 1);
    cumProd();
    sumToShape();
    noGradient(NO_FLOAT_RESULT, "ArgMax", "ArgMin");
  }

  private void reductions(String op) {
    Tensor x = op.equals("ReduceLogSum") ? positive(2, 3, 2) : spread(2, 3, 2);
    OpCheck dropping = OpCheck.of(op).with("keepdims", 0);
    add(OpCheck.of(op).on(x, longs(1)));
    add(dropping.on(x, longs(-1, 0, 2)));
    add(dropping.on(x));
    add(dropping.with("noop_with_empty_axes", 1).on(x, longs()));
    add(dropping.opset(11).with("axes", new long[] {-2}).on(x));
  }

  private void cumProd() {
    Tensor withZeros = Tensor.of(new double[] {2, 0, 3, 0, 5, 4, 2, 0, 3, 1}, 2, 5);
    for (int form = 0; form < 4; form++) {
      OpCheck op =
          OpCheck.of("CumProd").opset(26).with("exclusive", form % 2).with("reverse", form / 2);
      add(op.on(spread(3, 2), longs(0)));
      add(op.on(withZeros, longs(-1)));
    }
  }

  private void productsWithZeros() {
    add(OpCheck.of("ReduceProd").on(Tensor.of(new double[] {0, 2, 3, 0, 0, 5}, 2, 3), longs(1)));
  }

  private void lengthOfZeros() {
    add(OpCheck.of("ReduceL2").on(Tensor.of(new double[2])));
  }

  /** Central differences at a tie of two give each side a half. */
  private void aTieIsShared() {
    add(OpCheck.of("ReduceMax").on(Tensor.of(new double[] {2, 1, 2})));
  }

  private void cumSum(long exclusive, long reverse) {
    add(
        OpCheck.of("CumSum")
            .with("exclusive", exclusive)
            .with("reverse", reverse)
            .on(spread(3, 2), longs(0)));
  }

  private void sumToShape() {
    add(OpCheck.of(OpId.benday("SumToShape")).on(spread(2, 3, 2), longs(3, 1)));
  }

  private void topK() {
    add(OpCheck.of("TopK").outputs(2).on(spread(2, 5), longs(3)));
    add(OpCheck.of("TopK").with("axis", 0).with("largest", false).on(spread(4, 3), longs(2)));
    add(OpCheck.of("TopK").opset(9).with("k", 1).outputs(2).on(spread(4)));
  }
}
