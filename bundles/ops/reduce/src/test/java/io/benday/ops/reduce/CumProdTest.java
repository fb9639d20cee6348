package io.benday.ops.reduce;

import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;

import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class CumProdTest {
  private static final OpCheck CUM_PROD =
      OpCheck.of("CumProd").opset(26).on(floats(2, 3, 4), longs(-1));

  @Test
  void runsEitherWayWithOrWithoutItsOwnElement() {
    CUM_PROD.gives(floats(2, 6, 24));
    CUM_PROD.with("exclusive", true).gives(floats(1, 2, 6));
    CUM_PROD.with("reverse", true).gives(floats(24, 12, 4));
    CUM_PROD.with("exclusive", true).with("reverse", true).gives(floats(12, 4, 1));
  }

  @Test
  void integersStayExact() {
    CUM_PROD.on(longs(3, (1L << 53) + 1), longs(0)).gives(longs(3, 3 * (1L << 53) + 3));
  }
}
