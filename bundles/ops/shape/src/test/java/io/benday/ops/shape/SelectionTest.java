package io.benday.ops.shape;

import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class SelectionTest {
  private static final Tensor X = tensor("int32[3,2]", "5, 6, 1, 2, 5, 6");
  private static final OpCheck SCATTER = OpCheck.of("TensorScatter").opset(24).with("axis", 1);

  @Test
  void compressDropsWhatAShortConditionLeavesOut() {
    Tensor second = Tensor.of(new boolean[] {false, true});
    OpCheck.of("Compress").on(X, second).gives(tensor("int32[1]", "6"));
    OpCheck.of("Compress").with("axis", -2).on(X, second).gives(tensor("int32[1,2]", "1, 2"));
  }

  @Test
  void compressRefusesToKeepWhatIsNotThere() {
    OpCheck.of("Compress")
        .with("axis", 1)
        .on(X, Tensor.of(new boolean[] {false, false, true}))
        .isRejected("out of range");
  }

  @Test
  void uniqueSlicesComeSortedOrAsTheyAppear() {
    OpCheck rows = OpCheck.of("Unique").with("axis", 0).on(X);
    rows.gives(tensor("int32[2,2]", "1, 2, 5, 6"), longs(1, 0), longs(1, 0, 1), longs(1, 2));
    rows.with("sorted", false)
        .gives(tensor("int32[2,2]", "5, 6, 1, 2"), longs(0, 1), longs(0, 1, 0), longs(2, 1));
  }

  @Test
  void uniqueOrdersAsNumPyDoes() {
    OpCheck unique = OpCheck.of("Unique");
    unique
        .on(Tensor.of(new float[] {Float.NaN, 0, -0f, Float.NaN, -1}))
        .gives(Tensor.of(new float[] {-1, 0, Float.NaN}));
    unique
        .on(tensor("uint64[2]", "18446744073709551615, 1"))
        .gives(tensor("uint64[2]", "1, 18446744073709551615"));
    unique.on(Tensor.of(new String[] {"😀", "！"})).gives(Tensor.of(new String[] {"！", "😀"}));
    unique.on(longs()).gives(longs(), longs(), longs(), longs());
  }

  @Test
  void reverseSequenceLeavesTheStepsBeyondEachLength() {
    OpCheck reverse = OpCheck.of("ReverseSequence");
    reverse.on(X, longs(2, 0)).gives(tensor("int32[3,2]", "1, 6, 5, 2, 5, 6"));
    reverse.on(X, longs(4, 0)).isRejected("length 4 of sequence 0 is out of range");
    reverse.with("time_axis", 1).on(X, longs(1, 1)).isRejected("0 and 1 in either order");
  }

  @Test
  void tensorScatterWrapsOnlyInCircularMode() {
    OpCheck write =
        SCATTER.on(tensor("int32[1,3]", "1, 2, 3"), tensor("int32[1,2]", "8, 9"), longs(2));
    write.with("mode", "circular").gives(tensor("int32[1,3]", "9, 2, 8"));
    write.isRejected("write index 2 of sample 0 is out of range");
  }

  @Test
  void tensorScatterWrapsTheSequenceAndNotTheBatch() {
    SCATTER
        .with("mode", "circular")
        .on(X, tensor("int32[3,1]", "7, 8, 9"), longs(0, 1, 5))
        .gives(tensor("int32[3,2]", "7, 6, 1, 8, 5, 9"));
  }
}
