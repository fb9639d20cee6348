package io.benday.ops.elementwise;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class ShrinkTest {
  @Test
  void zeroesTheMiddleAndMovesTheRestInwards() {
    OpCheck.of("Shrink")
        .with("lambd", 1f)
        .with("bias", 0.5f)
        .on(Tensor.of(new float[] {-2, -1, 0.5f, 1, 3}))
        .gives(Tensor.of(new float[] {-1.5f, 0, 0, 0, 2.5f}));
  }
}
