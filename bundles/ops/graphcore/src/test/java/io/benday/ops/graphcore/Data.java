package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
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
}
