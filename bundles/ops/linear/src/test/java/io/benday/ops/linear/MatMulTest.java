package io.benday.ops.linear;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class MatMulTest {
  private static final OpCheck MAT_MUL = OpCheck.of("MatMul");
  private static final Tensor MATRIX = Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3);

  @Test
  void multipliesMatrices() {
    MAT_MUL
        .on(MATRIX, Tensor.of(new float[] {1, 0, 0, 1, 2, -1}, 3, 2))
        .gives(Tensor.of(new float[] {7, -1, 16, -1}, 2, 2));
  }

  @Test
  void aVectorActsAsARowOrAColumnAndLosesItsAxis() {
    MAT_MUL.on(Tensor.of(new float[] {1, 10}), MATRIX).gives(Tensor.of(new float[] {41, 52, 63}));
    MAT_MUL
        .on(MATRIX, Tensor.of(new float[] {1, 10, 100}))
        .gives(Tensor.of(new float[] {321, 654}));
    MAT_MUL
        .on(Tensor.of(new float[] {1, 2}), Tensor.of(new float[] {3, 4}))
        .gives(Tensor.scalar(DataType.FLOAT32, 11));
  }

  @Test
  void broadcastsBothBatches() {
    MAT_MUL
        .on(
            Tensor.of(new float[] {1, 2, 3, 4}, 2, 1, 1, 2),
            Tensor.of(new float[] {1, 0, 0, 1, 1, 1}, 3, 2, 1))
        .gives(Tensor.of(new float[] {1, 2, 3, 3, 4, 7}, 2, 3, 1, 1));
  }

  @Test
  void integersAreExactBeyondADoublesPrecision() {
    MAT_MUL
        .on(Tensor.of(new long[] {1L << 60, 1}, 1, 2), Tensor.of(new long[] {2, 1}, 2, 1))
        .gives(Tensor.of(new long[] {(1L << 61) + 1}, 1, 1));
  }

  @Test
  void anEmptyInnerAxisGivesZeros() {
    MAT_MUL
        .on(Tensor.of(new float[] {}, 1, 0), Tensor.of(new float[] {}, 0, 2))
        .gives(Tensor.of(new float[] {0, 0}, 1, 2));
  }

  @Test
  void keepsWhatIsKnown() {
    MAT_MUL.onTypes("float32[?,7,?]", "float32[3,4]").infers("float32[?,7,4]");
  }

  @Test
  void rejectsMisfits() {
    MAT_MUL.on(MATRIX, MATRIX).isRejected("[2,3] by [2,3]");
    MAT_MUL.onTypes("float32[2,1,1]", "float32[3,1,1]").isRejected("do not broadcast");
    MAT_MUL.on(Tensor.scalar(DataType.FLOAT32, 1), MATRIX).isRejected("scalar");
    MAT_MUL.onTypes("float32[1,1]", "int32[1,1]").isRejected("must be of type float32");
  }
}
