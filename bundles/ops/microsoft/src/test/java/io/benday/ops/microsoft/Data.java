package io.benday.ops.microsoft;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.Arrays;

final class Data {
  private Data() {}

  static OpCheck microsoft(String type) {
    return OpCheck.of(new OpId("com.microsoft", type, 1));
  }

  static Tensor wave(long... dims) {
    double[] elements = new double[(int) Shape.of(dims).size()];
    Arrays.setAll(elements, i -> Math.sin(1.7 * i + elements.length));
    return Tensor.of(elements, dims).cast(DataType.FLOAT32);
  }
}
