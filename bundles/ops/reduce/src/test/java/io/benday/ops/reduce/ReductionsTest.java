package io.benday.ops.reduce;

import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReductionsTest {
  private static final Tensor MATRIX = tensor("float32[2,3]", "1, 2, 2, 6, -3, 2");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ReduceSum       | 5, 5               | 0
          ReduceMean      | 1.666667, 1.666667 | NaN
          ReduceProd      | 4, -36             | 1
          ReduceMax       | 2, 6               | -Infinity
          ReduceMin       | 1, -3              | Infinity
          ReduceL1        | 5, 11              | 0
          ReduceL2        | 3, 7               | 0
          ReduceSumSquare | 9, 49              | 0
          ReduceLogSum    | 1.609438, 1.609438 | -Infinity
          ReduceLogSumExp | 2.861995, 6.018271 | -Infinity
          """)
  void reducesEachRow(String op, String rows, String ofNothing) {
    OpCheck.of(op).on(MATRIX, longs(-1)).gives(tensor("float32[2,1]", rows));
    OpCheck.of(op)
        .opset(11)
        .with("axes", new long[] {1})
        .with("keepdims", 0)
        .on(MATRIX)
        .gives(tensor("float32[2]", rows));
    OpCheck.of(op)
        .on(MATRIX.cast(DataType.INT32), longs(1))
        .gives(tensor("float32[2,1]", rows).cast(DataType.INT32));
    OpCheck.of(op).on(floats()).gives(tensor("float32[1]", ofNothing));
    OpCheck.of(op).on(tensor("float32[0,3]", ""), longs(1)).gives(tensor("float32[0,1]", ""));
  }

  @Test
  void noAxesMeansAllUnlessThatIsANoOp() {
    OpCheck sum = OpCheck.of("ReduceSum").with("keepdims", 0);
    sum.on(MATRIX).gives(tensor("float32[]", "10"));
    sum.on(MATRIX, longs()).gives(tensor("float32[]", "10"));
    sum.on(tensor("float32[]", "3")).gives(tensor("float32[]", "3"));
    sum.with("noop_with_empty_axes", 1).on(MATRIX, longs()).gives(MATRIX);
    OpCheck.of("ReduceSumSquare")
        .with("noop_with_empty_axes", 1)
        .on(floats(2, -3))
        .gives(floats(4, 9));
  }

  @Test
  void reducesAxesThatAreApart() {
    OpCheck.of("ReduceSum")
        .on(tensor("int64[2,2,2]", "1, 2, 3, 4, 5, 6, 7, 8"), longs(2, 0))
        .gives(tensor("int64[1,2,1]", "14, 22"));
  }

  @Test
  void badAxesAreNamed() {
    OpCheck.of("ReduceSum").on(MATRIX, longs(2)).isRejected("axis 2 is out of range");
    OpCheck.of("ReduceSum")
        .opset(13)
        .with("axes", new long[] {0})
        .on(MATRIX)
        .isRejected("before opset 13");
    OpCheck.of("ReduceMean").opset(17).on(MATRIX, longs(0)).isRejected("before opset 18");
  }

  @Test
  void inferenceKeepsWhatIsKnown() {
    OpCheck.of("ReduceMean").onTypes("float32[?,4,?]", "int64[1] = [-1]").infers("float32[?,4,1]");
    OpCheck.of("ReduceMean").onTypes("float32[1,4]", "int64[?]").infers("float32[1,?]");
    OpCheck.of("ReduceMean")
        .with("keepdims", 0)
        .onTypes("float32[3,4]", "int64[1]")
        .infers("float32[?]");
    OpCheck.of("ReduceMean").with("keepdims", 0).onTypes("float32[*]").infers("float32[]");
  }

  @Test
  void accumulatesWithoutLoss() {
    OpCheck.of("ReduceSum").on(floats(1e8, 1, -1e8)).gives(floats(1));
    OpCheck.of("ReduceSum").on(longs(1L << 60, 1)).gives(longs((1L << 60) + 1));
    OpCheck.of("ReduceLogSumExp").on(floats(1000, 1000)).gives(floats(1000.6931));
  }

  @Test
  void extremaFollowTheElementType() {
    OpCheck.of("ReduceMax").on(floats(1, Double.NaN, 2)).gives(floats(Double.NaN));
    OpCheck.of("ReduceMax").on(tensor("int32[0]", "")).gives(tensor("int32[1]", "-2147483648"));
    OpCheck.of("ReduceMin").on(tensor("uint8[0]", "")).gives(tensor("uint8[1]", "255"));
    OpCheck.of("ReduceMin")
        .on(tensor("uint64[2]", "18446744073709551615, 1"))
        .gives(tensor("uint64[1]", "1"));
    OpCheck.of("ReduceMin").on(tensor("bool[2]", "true, false")).gives(tensor("bool[1]", "false"));
  }

  @Test
  void argMaxAndArgMinBreakTiesAsAsked() {
    OpCheck argMax = OpCheck.of("ArgMax").with("axis", -1).with("keepdims", 0);
    argMax.on(MATRIX).gives(longs(1, 0));
    argMax.with("select_last_index", 1).on(MATRIX).gives(longs(2, 0));
    OpCheck.of("ArgMin").on(MATRIX).gives(tensor("int64[1,3]", "0, 1, 0"));
    OpCheck.of("ArgMin").on(floats(1, Double.NaN, 0)).gives(longs(1));
    OpCheck.of("ArgMax").on(longs(1L << 60, (1L << 60) + 1)).gives(longs(1));
    OpCheck.of("ArgMax").on(floats()).isRejected("no element to pick");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, '1, 3, 5, 6, 3, 5'",
    "1, 0, '0, 1, 3, 0, 6, 3'",
    "0, 1, '5, 4, 2, 5, -1, 2'",
    "1, 1, '4, 2, 0, -1, 2, 0'"
  })
  void cumSumRunsEitherWay(long exclusive, long reverse, String elements) {
    OpCheck cumSum = OpCheck.of("CumSum").with("exclusive", exclusive).with("reverse", reverse);
    cumSum.on(MATRIX, longs(-1)).gives(tensor("float32[2,3]", elements));
    cumSum.on(MATRIX.cast(DataType.INT64), longs(1)).gives(tensor("int64[2,3]", elements));
    cumSum.on(floats(), longs(0)).gives(floats());
  }

  @Test
  void sumToShapeUndoesBroadcasting() {
    OpCheck sum = OpCheck.of(OpId.benday("SumToShape"));
    sum.on(MATRIX, longs(3)).gives(floats(7, -1, 4));
    sum.on(MATRIX, longs(2, 1)).gives(tensor("float32[2,1]", "5, 5"));
    sum.on(MATRIX, longs(1)).gives(floats(10));
    sum.on(MATRIX, longs()).gives(tensor("float32[]", "10"));
    sum.on(MATRIX, longs(2, 3)).gives(MATRIX);
    sum.on(tensor("float32[0,2]", ""), longs(2)).gives(floats(0, 0));
    sum.on(MATRIX, longs(1, 2, 3)).isRejected("does not broadcast");
  }
}
