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
  void maxUnpoolCountsIndicesInTheShapeThatPutsThemInTheirWindows() {
    OpCheck unpool =
        OpCheck.of("MaxUnpool")
            .with("kernel_shape", new long[] {2})
            .with("strides", new long[] {2});
    Tensor x = Tensor.of(new float[] {5, 7}, 1, 2, 1);
    Tensor shape = Tensor.of(new long[] {1, 2, 3});
    unpool
        .on(x, Tensor.of(new long[] {1, 4}, 1, 2, 1), shape)
        .gives(Tensor.of(new float[] {0, 5, 0, 0, 7, 0}, 1, 2, 3));
    unpool
        .on(x, Tensor.of(new long[] {1, 2}, 1, 2, 1), shape)
        .gives(Tensor.of(new float[] {0, 5, 0, 7, 0, 0}, 1, 2, 3));
    unpool.on(x, Tensor.of(new long[] {1, -1}, 1, 2, 1)).isRejected("index -1 is out of range");
  }

  @Test
  void theFirstUpsampleHasAScaleForEachSide() {
    OpCheck.of("Upsample")
        .opset(6)
        .with("mode", "bilinear")
        .with("height_scale", 1f)
        .with("width_scale", 2f)
        .on(Tensor.of(new float[] {5, 7}, 1, 1, 1, 2))
        .gives(Tensor.of(new float[] {5, 6, 7, 7}, 1, 1, 1, 4));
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
