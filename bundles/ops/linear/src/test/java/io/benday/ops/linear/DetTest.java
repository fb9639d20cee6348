package io.benday.ops.linear;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class DetTest {
  private static final OpCheck DET = OpCheck.of("Det");

  @Test
  void swapsRowsAndFindsSingularMatrices() {
    DET.on(Tensor.of(new float[] {0, 2, 3, 1, 1, 2, 2, 4, 0, 1, 0, 2}, 3, 2, 2))
        .gives(Tensor.of(new float[] {-6, 0, 0}));
  }

  @Test
  void anEmptyMatrixHasDeterminantOne() {
    DET.on(Tensor.of(new float[0], 1, 0, 0)).gives(Tensor.of(new float[] {1}));
  }

  @Test
  void refusesWhatIsNotSquare() {
    DET.on(Tensor.of(new float[6], 2, 3)).isRejected("square matrices");
  }
}
