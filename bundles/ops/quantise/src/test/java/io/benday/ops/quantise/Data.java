package io.benday.ops.quantise;

import io.benday.ir.GraphText;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.testkit.OpCheck;

final class Data {
  private Data() {}

  static OpCheck microsoft(String type) {
    return OpCheck.of(QuantisedOp.microsoft(type));
  }

  static Tensor tensor(String text) {
    return GraphText.parse("constant x: " + text).value("x").initializer().orElseThrow();
  }

  static Tensor scale(double value) {
    return Tensor.scalar(DataType.FLOAT32, value);
  }

  static Tensor uint8(int value) {
    return Tensor.scalar(DataType.UINT8, value);
  }

  static Tensor int8(int value) {
    return Tensor.scalar(DataType.INT8, value);
  }

  static Tensor filled(int code, long... dims) {
    return Tensor.filled(TensorType.of(DataType.UINT8, dims), code);
  }
}
