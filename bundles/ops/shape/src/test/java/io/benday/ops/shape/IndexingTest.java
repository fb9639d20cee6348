package io.benday.ops.shape;

import static io.benday.internal.testing.TestData.counting;
import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IndexingTest {
  private static final Tensor MATRIX = counting(2, 3);

  @Test
  void gatherPutsTheIndicesAxesInPlaceOfItsOwn() {
    OpCheck.of("Gather").on(MATRIX, tensor("int32[]", "-1")).gives(floats(3, 4, 5));
    OpCheck.of("Gather")
        .with("axis", 1)
        .on(MATRIX, tensor("int64[1,2]", "2, 0"))
        .gives(tensor("float32[2,1,2]", "2, 0, 5, 3"));
    OpCheck.of("Gather").on(MATRIX, longs()).gives(counting(0, 3));
    OpCheck.of("Gather").onTypes("float32[100,8]", "int64[?,?]").infers("float32[?,?,8]");
  }

  @Test
  void gatherGradSumsRepeatedIndices() {
    OpCheck gradient = OpCheck.of(OpId.benday("GatherGrad")).with("axis", 1);
    gradient.on(MATRIX, longs(0, 1, -2), longs(2, 2)).gives(tensor("float32[2,2]", "2, 1, 8, 4"));
    gradient.on(MATRIX, longs(0), longs(2, 2)).isRejected("must have shape [2,1]");
  }

  @Test
  void gatherElementsTakesIndicesSmallerThanTheData() {
    OpCheck.of("GatherElements")
        .on(MATRIX, tensor("int64[1,2]", "-1, 0"))
        .gives(tensor("float32[1,2]", "3, 1"));
    OpCheck.of("GatherElements")
        .with("axis", 1)
        .on(MATRIX, tensor("int64[2,1]", "2, 1"))
        .gives(tensor("float32[2,1]", "2, 4"));
    OpCheck.of("GatherElements")
        .on(MATRIX, tensor("int64[1,4]", "0, 0, 0, 0"))
        .isRejected("do not fit");
  }

  @Test
  void gatherNdPicksElementsOrSlices() {
    Tensor column = tensor("int64[2,1]", "1, 0");
    OpCheck.of("GatherND").on(MATRIX, tensor("int64[2,2]", "0, -1, 1, 0")).gives(floats(2, 3));
    OpCheck.of("GatherND").on(MATRIX, column).gives(tensor("float32[2,3]", "3, 4, 5, 0, 1, 2"));
    OpCheck.of("GatherND").with("batch_dims", 1).on(MATRIX, column).gives(floats(1, 3));
    OpCheck.of("GatherND").on(MATRIX, longs(0, 0, 0)).isRejected("do not fit");
  }

  @ParameterizedTest
  @CsvSource({"none, 3", "add, 12", "mul, 60", "max, 5", "min, 3"})
  void scatterCombinesRepeatedIndices(String reduction, long combined) {
    for (DataType type : List.of(DataType.INT64, DataType.FLOAT32)) {
      Tensor data = longs(1, 4).cast(type);
      Tensor updates = longs(5, 3).cast(type);
      Tensor expected = longs(1, combined).cast(type);
      OpCheck.of("ScatterElements")
          .with("reduction", reduction)
          .on(data, longs(1, -1), updates)
          .gives(expected);
      OpCheck.of("ScatterND")
          .with("reduction", reduction)
          .on(data, tensor("int64[2,1]", "1, -1"), updates)
          .gives(expected);
    }
  }

  @Test
  void scatterNdWritesWholeSlices() {
    OpCheck.of("ScatterND")
        .on(MATRIX, longs(1), floats(7, 8, 9))
        .gives(tensor("float32[2,3]", "0, 1, 2, 7, 8, 9"));
    OpCheck.of("ScatterND").on(MATRIX, longs(1), floats(7)).isRejected("must have shape [3]");
    OpCheck.of("ScatterND")
        .with("reduction", "mean")
        .on(MATRIX, longs(1), floats(7, 8, 9))
        .isRejected("'mean'");
  }

  @ParameterizedTest
  @ValueSource(longs = {3, -4, Long.MIN_VALUE})
  void anIndexOutOfRangeIsNamed(long index) {
    String message = "index " + index + " is out of range for an axis of size 3";
    for (String op : List.of("Gather", "GatherElements", "GatherND")) {
      OpCheck.of(op).on(counting(3), longs(index)).isRejected(message);
    }
    OpCheck.of("ScatterElements").on(counting(3), longs(index), floats(1)).isRejected(message);
  }

  @Test
  void oneHotCountsFromTheEndSinceOpset11() {
    OpCheck oneHot = OpCheck.of("OneHot").on(longs(0, -1, 2), longs(2), floats(0, 5));
    oneHot.gives(tensor("float32[3,2]", "5, 0, 0, 5, 0, 0"));
    oneHot.with("axis", 0).gives(tensor("float32[2,3]", "5, 0, 0, 0, 5, 0"));
    oneHot.opset(9).gives(tensor("float32[3,2]", "5, 0, 0, 0, 0, 0"));
  }

  @Test
  void nonZeroListsCoordinatesByAxis() {
    OpCheck.of("NonZero")
        .on(tensor("int32[2,2]", "0, 7, -1, 2"))
        .gives(tensor("int64[2,3]", "0, 1, 1, 1, 0, 1"));
    OpCheck.of("NonZero").on(floats(0)).gives(tensor("int64[1,0]", ""));
    OpCheck.of("NonZero").onTypes("bool[4,5]").infers("int64[2,?]");
  }
}
