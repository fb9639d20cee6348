package io.benday.ops.conv;

import io.benday.ir.Attribute;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class EnlargingTest {
  private static final Tensor X = Tensor.of(new float[] {5, 7}, 1, 1, 2);

  @Test
  void maxUnpoolPutsElementsBack() {
    OpCheck unpool =
        OpCheck.of("MaxUnpool")
            .with("kernel_shape", new long[] {2})
            .with("strides", new long[] {2});
    Tensor places = Tensor.of(new long[] {1, 2}, 1, 1, 2);
    unpool.on(X, places).gives(Tensor.of(new float[] {0, 5, 7, 0}, 1, 1, 4));
    unpool
        .on(X, places, Tensor.of(new long[] {1, 1, 5}))
        .gives(Tensor.of(new float[] {0, 5, 7, 0, 0}, 1, 1, 5));
  }

  @Test
  void upsampleTakesItsScalesFromAnAttributeOrAnInput() {
    Tensor doubled = Tensor.of(new float[] {5, 5, 7, 7}, 1, 1, 4);
    OpCheck upsample = OpCheck.of("Upsample");
    upsample
        .opset(7)
        .with("scales", new Attribute.OfFloats(List.of(1f, 1f, 2f)))
        .on(X)
        .gives(doubled);
    upsample.opset(9).on(X, Tensor.of(new float[] {1, 1, 2})).gives(doubled);
  }
}
