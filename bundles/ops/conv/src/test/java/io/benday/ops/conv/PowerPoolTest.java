package io.benday.ops.conv;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class PowerPoolTest {
  private static final Tensor X = Tensor.of(new float[] {3, -4, 0, 0, -2}, 1, 1, 5);

  @Test
  void theSquaresOfHalvesDoNotOverflow() {
    OpCheck.of("LpPool")
        .with("kernel_shape", new long[] {2})
        .on(Tensor.of(new float[] {300, 400}, 1, 1, 2).cast(DataType.FLOAT16))
        .gives(Tensor.of(new float[] {500}, 1, 1, 1).cast(DataType.FLOAT16));
  }

  @Test
  void aWindowOverTheEdgeHoldsWhatIsThere() {
    OpCheck.of("LpPool")
        .with("kernel_shape", new long[] {2})
        .with("strides", new long[] {2})
        .with("ceil_mode", true)
        .on(X)
        .gives(Tensor.of(new float[] {5, 0, 2}, 1, 1, 3));
  }

  @Test
  void theGlobalPoolSpansAChannel() {
    OpCheck.of("GlobalLpPool").with("p", 1).on(X).gives(Tensor.of(new float[] {9}, 1, 1, 1));
  }
}
