package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.testkit.OpCheck;

final class Data {
  private Data() {}

  static OpCheck graphcore(String type) {
    return OpCheck.of(new OpId("ai.graphcore", type, 1));
  }

  static Tensor floats(float... values) {
    return Tensor.of(values);
  }

  static Tensor scalar(double value) {
    return Tensor.scalar(DataType.FLOAT32, value);
  }

  static Tensor wave(long... dims) {
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.FLOAT32, dims));
    for (long i = 0; i < tensor.size(); i++) {
      tensor.setDouble(i, Math.sin(1.7 * i + tensor.size()));
    }
    return tensor;
  }
}
