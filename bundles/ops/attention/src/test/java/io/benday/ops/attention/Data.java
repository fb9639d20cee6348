package io.benday.ops.attention;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;

final class Data {
  private Data() {}

  static Tensor wave(long... dims) {
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.FLOAT32, dims));
    for (long i = 0; i < tensor.size(); i++) {
      tensor.setDouble(i, Math.sin(1.7 * i + tensor.size()));
    }
    return tensor;
  }
}
